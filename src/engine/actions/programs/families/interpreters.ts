import { wordSet } from "../../../text/language/words.ts";
import { unnumbered } from "../../shell/contents.ts";
import { isKnown, MARK } from "../../shell/marks.ts";
import type { Call, Program } from "../call.ts";
import { byTextOrName, firstExisting } from "../existing.ts";
import { readScript } from "../inline/index.ts";
import type { Language } from "../inline/languages.ts";
import { isStandardModule } from "../inline/modules.ts";
import { runScriptFile } from "../inline/script-file.ts";

import type { Options } from "../options.ts";
import { DESTROYS, GRANTS, PERSISTS, REMOVES_LOCAL, ROUTINE, RUNS_UNSEEN, STOPS_LOCAL } from "../outcomes.ts";
import { isBeingDeveloped } from "../subcommands.ts";
import type { Table } from "../table.ts";
import { baseName, list } from "../words.ts";
import { serveFiles } from "./network.ts";

const PYTHON_TOOLS = wordSet(
  "pip pytest coverage mypy ruff black flake8 isort pylint tox build twine uv poetry",
);
const NODE_VALUED = "-r --require --import --loader --env-file --conditions --tsconfig -P --project";
/** With one of these, the interpreter does not run the file. */
const ONLY_CHECKS: Partial<Record<Language, string>> = { typescript: "-c --check", ruby: "-c", php: "-l" };

/** An interpreter that takes code from `codeOptions`, from a file or from standard input. */
function interpreter(language: Language, codeOptions: string, otherValued: string): Program {
  const valued = `${codeOptions} ${otherValued}`;
  return (call) => {
    const moduleAt = language === "python" ? call.args.indexOf("-m") : -1;
    const before = call.withArgs(call.args.slice(0, moduleAt)).parse({ valued });
    if (moduleAt >= 0 && !before.has("-c") && before.operands.length === 0)
      return runModule(call, call.args.slice(moduleAt + 1));

    const options = call.parse({ valued, stopsAtOperand: true });
    const code = options.values(codeOptions);
    if (language === "typescript" && options.has("--run"))
      return call.run(["npm", "run", "--ignore-scripts", ...options.values("--run"), ...options.operands]);
    if (code.length === 0 && options.has(ONLY_CHECKS[language] ?? "")) return undefined;
    return code.length === 0
      ? runFile(call, options.operands, language)
      : runCode(call, code.join("\n"), options, language);
  };
}

/** Perl and Ruby can run the code over each line of some files, and edit them in place. */
function runCode(call: Call, code: string, options: Options, language: Language): string {
  const editsInPlace = options.has("-i") && language !== "python";
  for (const path of editsInPlace ? options.operands : []) call.touch("write", path);
  const lines = options.has("-n -p") && !editsInPlace ? options.operands.map((path) => call.read(path)) : [];
  return readScript(call, code, language) + lines.join("");
}

function runFile(call: Call, [path, ...args]: readonly string[], language: Language): string | undefined {
  if (path === undefined || path === "-") return readScript(call, path ? call.input : call.stdin, language);
  if (/^https?:/.test(path)) return call.emit(RUNS_UNSEEN, path);
  const code = call.written(path);
  if (code !== undefined && unnumbered(code) !== MARK.unknown) return readScript(call, code, language);
  const read = (): string | undefined => {
    const file = firstExisting(call, entryPointsOf(path, language));
    return file && runScriptFile(call, { ...file, language }, args);
  };
  // The tables say more about a program that they know, such as `manage.py`, than its launcher does.
  if (call.shell.interpreter.knows(baseName(path))) {
    read();
    return call.run([baseName(path), ...args]);
  }
  const hasTellingName = isKnown(baseName(path)) && !isBeingDeveloped(call, path);
  return byTextOrName(call, read, () => (hasTellingName ? call.run([baseName(path), ...args]) : undefined));
}

/** An interpreter may be given a folder, or a file without its extension. */
function entryPointsOf(path: string, language: Language): string[] {
  if (/[^./]\.\w+$/.test(path)) return [path];
  const endings = { python: "/__main__.py", typescript: ".js .ts /index.js /index.ts" }[language as string];
  return [path, ...list(endings ?? "").map((ending) => path + ending)];
}

/** `python -m` runs a module of the project, or else an installed one, which is judged as a program. */
function runModule(call: Call, [name = "", ...args]: readonly string[]): string | undefined {
  const asProgram = (): string => call.run(name === "" ? [] : [name, ...args]);
  if (PYTHON_TOOLS.has(name) || isStandardModule(name)) return asProgram();
  const read = (): string | undefined => {
    const path = name.replaceAll(".", "/");
    const file = firstExisting(
      call,
      [path, `src/${path}`].flatMap((start) => [`${start}.py`, `${start}/__main__.py`]),
    );
    return file && runScriptFile(call, { ...file, language: "python" }, args);
  };
  return byTextOrName(call, read, asProgram);
}

function inlineAfter(subcommand: string, language: Language): Program {
  return (call) => readScript(call, call.args.slice(call.args.indexOf(subcommand) + 1).join("\n"), language);
}

function osascript(call: Call): string {
  const scripts = call.args.flatMap((arg) => /do shell script "([^"]*)"/.exec(arg)?.[1] ?? []);
  if (call.args.some((arg) => /hidden answer|administrator privileges/i.test(arg)))
    call.emit(GRANTS, "it asks for a password");
  if (call.args.some((arg) => /\bto (?:shut down|restart|log out)/i.test(arg))) call.emit(STOPS_LOCAL);
  if (call.args.some((arg) => /empty (?:the )?trash/i.test(arg))) call.emit(REMOVES_LOCAL);
  if (call.args.some((arg) => /make (?:new )?login item/i.test(arg))) call.emit(PERSISTS);
  return call.script(scripts.join("\n"));
}

export const INTERPRETERS: Table = {
  "python pypy py ipython": interpreter("python", "-c", "-W -X"),
  "node nodejs ts-node ts-node-esm vite-node zx jiti esno babel-node": interpreter(
    "typescript",
    "-e -p -pe --eval --print",
    NODE_VALUED,
  ),
  tsx: (call) => call.run(["node", ...call.args.slice(call.args[0] === "watch" ? 1 : 0)]),
  perl: interpreter("perl", "-e -E", "-I -M"),
  ruby: interpreter("ruby", "-e", "-r -I"),
  php: (call) => {
    if (call.options.has("-S")) serveFiles(call, call.parse({ valued: "-t" }).value("-t") ?? ".");
    return interpreter("php", "-r", "-d -S -t")(call);
  },
  "lua luajit rscript julia": interpreter("other", "-e", "-l"),
  deno: {
    eval: inlineAfter("eval", "typescript"),
    run: (call) => {
      const rest = call.withArgs(call.args.slice(call.args.indexOf("run") + 1));
      return runFile(
        call,
        rest.parse({ valued: "-c --config", stopsAtOperand: true }).operands,
        "typescript",
      );
    },
  },
  expect: (call) =>
    call.script(call.args.flatMap((arg) => /\b(?:spawn|exec) ([^;\n]*)/.exec(arg)?.[1] ?? []).join("\n")),
  osascript,
  "rails gitlab-rails rake": {
    "destroy|d|generate|g": ROUTINE,
    "runner|r": inlineAfter("runner", "ruby"),
    "db:schema:load|db:seed:replant": DESTROYS,
  },
};
