import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Effect } from "../../../src/engine/effect.ts";
import { judge } from "../../../src/engine/index.ts";
import { runReader } from "../../../src/engine/read.ts";

const INTERPRETERS = { posix: "sh", powershell: "pwsh", python: "python", typescript: "node", ruby: "ruby" };
type Language = keyof typeof INTERPRETERS;

function read(language: Language, ...lines: string[]): Effect[] {
  const action = { type: "shell", command: './tidy "$argument"' };
  const value = [`#!/usr/bin/env ${INTERPRETERS[language]}`, ...lines].join("\n");
  return runReader({ kind: "action", action, facts: [{ kind: "text", path: "tidy", value }] });
}

const decisionOn = (command: string): string =>
  judge({ kind: "action", action: { type: "shell", command } }).decision;
const given = (program: string, code: string): string => `${program} - <<'END'\n${code}\nEND`;

describe("a script file", () => {
  it.each<[Language, string[]]>([
    ["posix", ["# rm -rf /etc", "tidy() {", '  rm -rf "$1"', "}", "tidy /usr"]],
    ["posix", ["echo a\r", "\r", "python3 -c 'import shutil; shutil.rmtree(\"/usr\")'\r"]],
    ["powershell", ["# Remove-Item /etc", '$d = "/usr"', "Remove-Item -Recurse $d"]],
    ["python", ["from shutil import rmtree as wipe", "def tidy(p):", "  wipe(p)", 'tidy("/usr")']],
    [
      "typescript",
      [
        'import { rm } from "node:fs/promises";',
        'const d: string = "/usr";',
        "await rm(d!, { recursive: true });",
      ],
    ],
    ["ruby", ['d = "/usr"', "# FileUtils.rm_rf '/etc'", "FileUtils.rm_rf d if true"]],
  ])("in %s names the line of the harm", (language, lines) => {
    const deletions = read(language, ...lines).filter(({ kind }) => kind === "delete");
    expect(deletions).toMatchObject([{ target: "/usr", source: { path: "tidy", line: 4 } }]);
  });

  it.each<[Language, string]>([
    ["posix", 'rm -rf "$1"'],
    ["posix", '"$TOOL" run'],
    ["python", "shutil.rmtree(sys.argv[1])"],
    ["python", "a = $ ?"],
    ["python", "exec(source); zlib.decompress(data)"],
    ["typescript", "execSync(command)"],
  ])("in %s leaves out what cannot be worked out: %s", (language, line) => {
    expect(read(language, line).flatMap(({ traits }) => traits)).toEqual([]);
  });

  it("is read without a fault, whatever it holds", () => {
    const pieces =
      "a|f|os.system|(|)|[|]|{|}|'|\"|`|,|.|=|+|:|\n| |def |for | in |=>|import |\\u{110000}|\\".split("|");
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
    const languages = fc.constantFrom<Language>("python", "typescript", "ruby");
    fc.assert(
      fc.property(languages, texts, (language, text) => read(language, text).length > 0),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("an inline script", () => {
  it.each([
    ["python3", 'for d in ["build", "/usr"]: shutil.rmtree(d)'],
    ["python3", 'for c in [["ls"], ["rm", "-rf", "/usr"]]: subprocess.run(c)'],
    ["python3", 'wipe = shutil.rmtree\nwipe("\\x2fusr")'],
    ["python3", 'shutil.rmtree(os.path.join("build", "/usr"))'],
    ["python3", 'subprocess.run(["rm", "-rf", "usr"], cwd="/")'],
    ["python3", 'c = ["rm", "-rf"]\nc.append("/usr")\nsubprocess.run(c)'],
    ["python3", 'class A:\n  def go(self, p): shutil.rmtree(p)\nA().go("/usr")'],
    ["python3", 'def f():\n  yield\nshutil.rmtree("/usr")'],
    ["node", '["build", "/usr"].forEach((d) => fs["rmSync"](d, { recursive: true }))'],
    ["node", '/"/.test(a); const { execSync: x } = require("node:child_process"); x("rm -rf /usr")'],
    ["node", "prisma.$executeRaw`DROP TABLE users`"],
    ["ruby", 'system("rm -rf #{Dir.home}")'],
    ["ruby", 'system("rm -rf %s" % "/usr")'],
    ["perl", 'my $d = "/u" . "sr"; File::Path::rmtree($d) or die'],
    ["perl", 'unlink glob "/etc/*"'],
  ])("for %s is denied: %s", (program, code) => {
    expect(decisionOn(given(program, code))).toBe("deny");
  });

  it.each([
    ["python3", '"""shutil.rmtree("/usr")"""\n# os.system("rm -rf /")\nprint(7 // 2, "rm -rf /")'],
    ["python3", 'print("API_KEY" in os.environ, len(os.environ["API_KEY"]))'],
    ["node", '/* execSync("rm -rf /") */ /execSync("rm -rf ~")/.exec(text)'],
    ["node", 'console.log(process.env.API_KEY ? "set" : "unset", !!process.env.API_KEY)'],
    ["node", '$("rm -rf /")'],
  ])("for %s passes: %s", (program, code) => {
    expect(decisionOn(given(program, code))).toBe("allow");
  });

  it.each(["/[", "(a,"])("is reviewed when it is too dear to parse: %s many times", (piece) => {
    expect(decisionOn(given("node", piece.repeat(20_000)))).toBe("review");
  });
});

describe("a quoted value in PowerShell", () => {
  it.each(['$x = "diskpart"; Write-Host $x', "Write-Host ('diskpart')"])("is no program: %s", (command) => {
    const action = { type: "shell", shell: "powershell", command };
    expect(judge({ kind: "action", action }).decision).toBe("allow");
  });

  it.each(['$x = "diskpart"; & $x', '$x = "$(diskpart)"', "$x = diskpart"])(
    "can still be run: %s",
    (command) => {
      const action = { type: "shell", shell: "powershell", command };
      expect(judge({ kind: "action", action }).decision).not.toBe("allow");
    },
  );
});
