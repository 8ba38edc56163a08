import { type Effect, survivesGuess } from "../../effect.ts";
import { MAX_TOKENS, TooLarge, tokensIn } from "../../limits.ts";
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

/** As in `app/(shop)/page.tsx`. */
const PATTERN_GROUP = /(?<=\/)\(([\w-]{1,64})\)(?=[/\s]|$)/g;
/** As in `*.log(N)`. These only narrow what a pattern matches, while others run code. */
const GLOB_QUALIFIER = /(\*[\w.-]{0,64})\([N./@]{1,4}\)(?=[\s;]|$)/g;
/** Up to the end of a command. */
const OPENING = /^.{0,4000}[;\n]/s;

const INTERPRETER: Interpreter = {
  script: (shell, text, stdin) => {
    shell.spend(text.length);
    const { files, rest } = shell.contents.split(text);
    if (files.length === 0 || rest.trim() !== "") return walk(shell, text, stdin);
    const call = new Call(shell, ["sh"], stdin, "");
    return files.map((file) => readScriptFile(call, { ...file, language: "posix" })).join("");
  },
  windowsScript: (shell, text, dialect) =>
    INTERPRETER.script(shell, shell.sources.respelled(text, asPosix(text, dialect)), ""),
  knows: (program) => programNamed(program) !== undefined,
  program: runProgram,
};

function walk(shell: Shell, text: string, stdin: string): string {
  const tokens = tokensIn(text);
  // The opening of what is refused may still be enough to deny it.
  if (tokens > MAX_TOKENS) walk(shell, OPENING.exec(text)?.[0] ?? "", stdin);
  shell.hold(tokens);
  return new Walker(shell).script(parseBounded(text), text, stdin);
}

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
  const inOthers = [...others].flatMap((dialect) => readAs(lines, dialect)).filter(survivesGuess);
  // Git Bash drops a carriage return. Other POSIX shells take it for a letter, which can end a continued line.
  const withReturns = likeliest === "posix" && lines !== command ? readAs(command, "posix") : [];
  const main = readAs(lines, likeliest);
  return [
    ...(likeliest === "posix" ? withZshPatterns(main, lines, scope) : main),
    ...inOthers,
    ...withReturns.filter(({ target }) => !target.startsWith(BROKEN_SYNTAX)),
  ];
}

/**
 * Bash rejects a path with bare parentheses, and zsh takes them for part of a pattern. So such a line is judged
 * by what zsh would do, and without facts, since a quoted path in it is respelled too.
 */
function withZshPatterns(effects: Effect[], command: string, scope: Scope): Effect[] {
  const isBroken = ({ target }: Effect): boolean => target.startsWith(BROKEN_SYNTAX);
  if (!effects.some(isBroken)) return effects;
  const plain = command.replace(PATTERN_GROUP, "$1").replace(GLOB_QUALIFIER, "$1");
  if (plain === command) return effects;
  const inZsh = follow(plain, { ...scope, facts: undefined }, (shell) =>
    INTERPRETER.script(shell, plain, ""),
  );
  return [...effects.filter((effect) => !isBroken(effect)), ...inZsh];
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
    if (error instanceof TooLarge) throw error.after(shell.effects);
    shell.giveUpAtLimit(error, command);
  }
  if (shell.effects.length === 0) whole.emit(ROUTINE);
  return withoutRepeats(shell.effects);
}
