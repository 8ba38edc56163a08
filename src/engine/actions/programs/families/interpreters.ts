import { MARK } from "../../shell/marks.ts";
import type { Call, Program } from "../call.ts";

import { readScript } from "../inline/index.ts";
import type { Language } from "../inline/languages.ts";

import type { Options } from "../options.ts";
import { DESTROYS, GRANTS, PERSISTS, REMOVES_LOCAL, ROUTINE, RUNS_UNSEEN, STOPS_LOCAL } from "../outcomes.ts";
import { isBeingDeveloped } from "../subcommands.ts";
import type { Table } from "../table.ts";
import { baseName } from "../words.ts";
import { serveFiles } from "./network.ts";

/** An interpreter that takes code from `codeOptions`, from a file or from standard input. */
function interpreter(language: Language, codeOptions: string, otherValued: string): Program {
  const valued = `${codeOptions} ${otherValued}`;
  return (call) => {
    const moduleAt = language === "python" ? call.args.indexOf("-m") : -1;
    if (moduleAt >= 0 && !call.args.slice(0, moduleAt).includes("-c"))
      return call.run(call.args.slice(moduleAt + 1));

    const options = call.parse({ valued, stopsAtOperand: true });
    const code = options.values(codeOptions);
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

/** A script that cannot be seen is judged by its name and arguments, like any unknown program. */
function runFile(call: Call, [file, ...args]: readonly string[], language: Language): string | undefined {
  if (file === undefined) return readScript(call, call.stdin, language);
  if (/^https?:/.test(file)) return call.emit(RUNS_UNSEEN, file);
  const code = call.written(file);
  if (code !== undefined && (code !== MARK.unknown || file === "-")) return readScript(call, code, language);
  return baseName(file).includes(MARK.unknown) || isBeingDeveloped(call, file)
    ? undefined
    : call.run([baseName(file), ...args]);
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
  "node nodejs tsx ts-node": interpreter(
    "typescript",
    "-e -p -pe --eval --print",
    "-r --require --import --loader",
  ),
  perl: interpreter("perl", "-e -E", "-I -M"),
  ruby: interpreter("ruby", "-e", "-r -I"),
  php: (call) => {
    if (call.options.has("-S")) serveFiles(call, call.parse({ valued: "-t" }).value("-t") ?? ".");
    return interpreter("php", "-r", "-d -S -t")(call);
  },
  "lua luajit rscript julia": interpreter("other", "-e", "-l"),
  deno: {
    eval: inlineAfter("eval", "typescript"),
    run: (call) => runFile(call, call.options.operands.slice(1), "typescript"),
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
