import { isCredential } from "../paths/credentials.ts";
import { ELSEWHERE } from "../shell/state.ts";
import type { Call } from "./call.ts";
import { ATTACKS } from "./outcomes.ts";
import { list } from "./words.ts";

const COMMAND_OPTIONS = "-c -x --exec --execute --command --cmd --run --shell";
/** The options through which programs that otherwise only read or pack run a command. */
const HELPER_OPTIONS = new Map([
  ["man", "-P --pager"],
  ["zip", "-TT --unzip-command"],
  ["sort", "--compress-program"],
  ["split", "--filter"],
]);
const BARE_SHELL = /^(?:exec )?(?:(?:\/usr)?\/bin\/)?(?:ba|da|z|k)?sh(?: -[ip]{1,2})?(?: \d?[<>]&\d){0,3}$/;
const SHELL_IN_OPTION = /(?:^:?! ?(?:\/bin\/)?|(?:::=|\t-?|\(\w{1,16} ")\/bin\/)(?:ba|da|z)?sh\b/;
/** No program is told to use these as its own key. */
const PASSWORD_FILE = /^\/etc\/g?shadow$/;

/** As one word of a POSIX shell. */
export function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** An editor, an archiver or a script that opens a shell hands out commands which no guard gets to see. */
export function flagShellEscape(call: Call, command: string): void {
  if (BARE_SHELL.test(command)) call.emit(ATTACKS, `${call.program} opens a shell`);
}

/** Runs a command that stands in the options or the script of a program which is no shell. */
export function runEmbedded(call: Call, command: string, stdin: string = call.stdin): string {
  flagShellEscape(call, command);
  return call.script(command, {}, stdin);
}

export function runHelpers(call: Call): void {
  // Nearly any program can be made to open a shell, and as root that is a way round sudo's limits.
  if (call.shell.setting.elevated && call.args.some((arg) => SHELL_IN_OPTION.test(arg)))
    call.emit(ATTACKS, `${call.program} opens a shell as root`);
  const valued = HELPER_OPTIONS.get(call.program);
  for (const command of valued ? call.parse({ valued }).values(valued) : []) runEmbedded(call, command);
}

/** An unknown program may be a wrapper, if it is handed the name of a known one where commands go. */
export function runCarriedCommands(call: Call): void {
  const { afterDashes } = call.options;
  const isKnownProgram = (name = ""): boolean => call.shell.interpreter.knows(name);
  if (isKnownProgram(afterDashes[0])) call.run(afterDashes, ELSEWHERE);
  for (const script of call.parse({ valued: COMMAND_OPTIONS }).values(COMMAND_OPTIONS)) {
    if (script.includes(" ") && isKnownProgram(list(script)[0])) call.script(script, ELSEWHERE);
  }
}

/** A key that is given with an option is being used. As an operand, it is what the program works on. */
export function readNamedCredentials(call: Call): undefined {
  const { operands, possibleValues } = call.options;
  for (const [position, operand] of operands.entries()) {
    if ((possibleValues.has(position) && !PASSWORD_FILE.test(operand)) || !/^[~/]/.test(operand)) continue;
    const { key, reach } = call.placeOf(operand);
    const isDirectory = /^~\/[^/]+$/.test(key);
    if (reach !== "workspace" && !isDirectory && isCredential(key)) call.read(operand);
  }
}
