import { type Effect, hasTrait } from "../../effect.ts";
import { Call } from "../programs/call.ts";
import { programNamed, runProgram } from "../programs/index.ts";
import { readScriptFile } from "../programs/inline/script-file.ts";
import { REVEALS, ROUTINE } from "../programs/outcomes.ts";
import { type Scope, TOP_LEVEL } from "../scope.ts";
import type { Dialect } from "./dialect.ts";
import { MARK } from "./marks.ts";
import { parseBounded } from "./parse.ts";
import { withoutRepeats } from "./source.ts";
import { type Interpreter, Shell } from "./state.ts";
import { BROKEN_SYNTAX, Walker } from "./walk.ts";
import { asPosix, beginsLikeWindows, windowsDialectsOf } from "./windows.ts";

const INTERPRETER: Interpreter = {
  script: (shell, text, stdin) => {
    shell.spend(text.length);
    const { files, rest } = shell.contents.split(text);
    if (files.length === 0 || rest.trim() !== "")
      return new Walker(shell).script(parseBounded(text), text, stdin);
    const call = new Call(shell, ["sh"], stdin, "");
    return files.map((file) => readScriptFile(call, { ...file, language: "posix" })).join("");
  },
  windowsScript: (shell, text, dialect) =>
    INTERPRETER.script(shell, shell.sources.respelled(text, asPosix(text, dialect)), ""),
  knows: (program) => programNamed(program) !== undefined,
  program: runProgram,
};

/** At least one effect for each simple command. */
export function readShell(command: string, scope: Scope): Effect[] {
  const readAs = (text: string, dialect: Dialect): Effect[] =>
    follow(text, scope, (shell) =>
      dialect === "posix"
        ? INTERPRETER.script(shell, text, "")
        : INTERPRETER.windowsScript(shell, text, dialect),
    );
  const lines = command.replace(/\r\n?/g, "\n");
  const likeliest = scope.dialect ?? (beginsLikeWindows(lines) ? "powershell" : "posix");
  const others = new Set<Dialect>(["posix", ...(scope.dialect ? [] : windowsDialectsOf(lines))]);
  others.delete(likeliest);

  // Text is expected to be broken in a language that it was not written in. What it would do there counts.
  const inOthers = [...others]
    .flatMap((dialect) => readAs(lines, dialect))
    .filter((effect) => !hasTrait(effect, "not_understood"));
  // Git Bash drops a carriage return. Other POSIX shells take it for a letter, which can end a continued line.
  const withReturns = likeliest === "posix" && lines !== command ? readAs(command, "posix") : [];
  return [
    ...readAs(lines, likeliest),
    ...inOthers,
    ...withReturns.filter(({ target }) => !target.startsWith(BROKEN_SYNTAX)),
  ];
}

/** Each program that a POSIX shell would start, inside wrappers too, with its arguments and input expanded. */
export function callsOf(command: string): Call[] {
  const calls: Call[] = [];
  const program: Interpreter["program"] = (shell, argv, stdin, text) => {
    calls.push(new Call(shell, argv, stdin, text));
    return runProgram(shell, argv, stdin, text);
  };
  follow(command, TOP_LEVEL, (shell) => INTERPRETER.script(shell, command, ""), { ...INTERPRETER, program });
  return calls;
}

function follow(
  command: string,
  scope: Scope,
  run: (shell: Shell) => string,
  interpreter: Interpreter = INTERPRETER,
): Effect[] {
  const shell = new Shell(interpreter, scope, command);
  const whole = new Call(shell, ["sh"], "", command);
  try {
    const printed = shell.nested(() => run(shell));
    const source = shell.sources.secretPrintedAt;
    const reveals = source ? { ...REVEALS, source } : REVEALS;
    if (printed.includes(MARK.token)) whole.emit(reveals, "it prints a token or a password");
    if (printed.includes(MARK.environment)) whole.emit(reveals, "it prints every environment variable");
  } catch (error) {
    shell.giveUpAtLimit(error, command);
  }
  if (shell.effects.length === 0) whole.emit(ROUTINE);
  return withoutRepeats(shell.effects);
}
