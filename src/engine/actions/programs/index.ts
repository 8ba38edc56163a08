import { requireFewTokens } from "../../limits.ts";
import { flagGuardAccess } from "../guard/commands.ts";
import { derivedFrom, isKnown, MARK } from "../shell/marks.ts";
import type { Shell } from "../shell/state.ts";
import { withTargets } from "../targets/index.ts";
import { Call, type Program } from "./call.ts";
import { runHelpers } from "./embedded.ts";
import { byTextOrName, existingFile, languageOf } from "./existing.ts";
import { FAMILIES } from "./families/index.ts";
import { withSwitchesSettled } from "./flags.ts";
import { runScriptFile } from "./inline/script-file.ts";
import { flagForeignTokens } from "./issued-tokens.ts";
import { ROUTINE } from "./outcomes.ts";
import { flagPrompt } from "./prompts.ts";
import { isBeingDeveloped, readSubcommands } from "./subcommands.ts";
import { byRows } from "./table.ts";
import { list } from "./words.ts";

/** `python3.12` and `mkfs.ext4` are found under their plain names. */
const VARIANT = /(?:(?<=^mkfs)\.\w+|-?\d[\d.]{0,8})$/;
/** Subcommands that print shell set-up code, to be run with `eval`. */
const PRINTS_SETUP = /^(?:init|env|shellenv|hook|activate|completions?|shell\.\w+|docker-env)$/;

/** Scripts of the project, none of which can be seen, unless the command line has itself written some. */
const SCRIPTS_BY_GLOB = /^(?![/~])[^*]{0,200}\*.{0,200}\.(?:sh|py|rb|[cm]?[jt]s)$/;

/** Where installed programs lie, which are known by their names. */
const INSTALLED =
  /^\/(?:s?bin|etc|snap|nix|usr\/(?!src\/)[^/]+|opt\/homebrew)\/|(?:^|\/)(?:node_modules\/\.bin|\.?venv\/bin|vendor\/bin)\/|\.exe$|\/(?:gradlew|mvnw)$/i;

let programs: Map<string, Program> | undefined;

export function programNamed(name: string): Program | undefined {
  programs ??= new Map(
    FAMILIES.flatMap((table) => Object.entries(table)).flatMap(([names, entry]) => {
      const program = typeof entry === "function" ? entry : byRows(entry);
      return list(names).map((each): [string, Program] => [each, program]);
    }),
  );
  return programs.get(name) ?? programs.get(name.replace(VARIANT, ""));
}

/** Records what running `argv` would do, which is at least one effect, and returns what it would print. */
export function runProgram(shell: Shell, argv: readonly string[], stdin: string, command: string): string {
  shell.spend(argv.reduce((size, arg) => size + arg.length + 1, stdin.length));
  requireFewTokens(stdin);
  const call = new Call(shell, withSwitchesSettled(argv), stdin, command);
  const effectsBefore = shell.effects.length;
  const output = withTargets(call, () => dispatchUnlessEndless(call, argv[0] ?? "") ?? derivedFrom(stdin));
  flagForeignTokens(call, effectsBefore);
  if (shell.effects.length === effectsBefore) call.emit(ROUTINE);
  return output === MARK.unknown && PRINTS_SETUP.test(call.args[0] ?? "") ? "" : output;
}

/**
 * A script that starts itself ends by a condition that cannot be seen. A further round shows nothing new once it
 * would begin as an earlier one did, with the same variables and files.
 */
function dispatchUnlessEndless(call: Call, path: string): string | undefined {
  const { shell } = call;
  const { sources, runningPrograms } = shell;
  if (!sources.isInFile) return dispatch(call, path);
  const command = JSON.stringify([call.stdin, path, call.args]);
  // A snapshot is costly, so only a repeat takes one.
  const start = runningPrograms.includes(command) ? command + shell.snapshot() : command;
  if (runningPrograms.includes(start)) {
    sources.gaps++;
    return MARK.unknown;
  }
  runningPrograms.push(start);
  try {
    return dispatch(call, path);
  } finally {
    runningPrograms.pop();
  }
}

function dispatch(call: Call, path: string): string | undefined {
  if (call.flagUnseen(path)) return undefined;
  if (call.shell.files.size === 0 && SCRIPTS_BY_GLOB.test(path)) return undefined;
  if (!isKnown(call.program) || /[*?]|\[./.test(call.program)) {
    call.shell.giveUp("the program that it runs is known only at run time", call.command);
    return undefined;
  }
  const script = path.includes("/") ? call.written(path) : undefined;
  if (script !== undefined) return call.run([interpreterOf(script), path, ...call.args]);
  const isOwn = /[/\\]|\.(?:ps1|bat|cmd)$/i.test(path) && !INSTALLED.test(path);
  if (!isOwn) return runByName(call, path);
  // The tables say more about a program that they know than its launcher does.
  const isListed = programNamed(call.program) !== undefined;
  const read = (): string | undefined => {
    const file = existingFile(call, path);
    const language = file && languageOf(file);
    return file && language ? runScriptFile(call, { ...file, language }, call.args) : undefined;
  };
  if (!isListed) return byTextOrName(call, read, () => runByName(call, path));
  read();
  return runByName(call, path);
}

function runByName(call: Call, path: string): string | undefined {
  runHelpers(call);
  flagGuardAccess(call, path);
  flagPrompt(call, call.program.replace(VARIANT, ""));
  if (path.startsWith("/etc/init.d/")) return call.run(["service", call.program, ...call.args]);
  const program = programNamed(call.program);
  if (program) return program(call);
  return isBeingDeveloped(call, path) ? undefined : readSubcommands(call);
}

function interpreterOf(script: string): string {
  return /^#![^\n]{0,80}\b(python|node|perl|ruby|php)/.exec(script)?.[1] ?? "sh";
}
