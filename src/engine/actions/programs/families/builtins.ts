import { wordSet } from "../../../text/language/words.ts";
import { isCredential, isDotEnv } from "../../paths/credentials.ts";
import { unnumbered } from "../../shell/contents.ts";
import { ALL_VARIABLES, derivedFrom, isKnown, MARK } from "../../shell/marks.ts";
import { FAILS_ON_UNSET, FIELD_BREAK } from "../../shell/variables.ts";
import type { Call } from "../call.ts";
import { applyAssignments } from "../environment.ts";
import { existingFile } from "../existing.ts";
import { readScriptFile } from "../inline/script-file.ts";
import { ERASES_TRAIL, GRANTS, PERSISTS, REMOTE_SHELL, REVEALS } from "../outcomes.ts";
import { prints, type Table } from "../table.ts";
import { list, splitAt } from "../words.ts";

/** Programs that people run without a thought, or type passwords into. */
const TRUSTED = wordSet("sudo su ssh ls cd cat git passwd");
const ESCAPE = /\\(?:x([0-9a-f]{1,2})|u([0-9a-f]{4})|0?([0-7]{1,3})|([nt\\]))/gi;
const NAMED_ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t" };

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_all, byte?: string, unit?: string, octal?: string, letter: string = "") => {
    const digits = byte ?? unit ?? octal;
    if (digits === undefined) return NAMED_ESCAPES[letter] ?? letter;
    return String.fromCharCode(
      octal === undefined ? Number.parseInt(digits, 16) : Number.parseInt(digits, 8) % 256,
    );
  });
}

function echo({ args }: Call): string {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  return `${unescaped(start < 0 ? "" : args.slice(start).join(" "))}\n`;
}

function printf(call: Call): string {
  const options = call.parse({ valued: "-v", stopsAtOperand: true });
  const [format = "", ...values] = options.operands;
  let used = 0;
  let output = "";
  do {
    call.shell.spend(format.length);
    output += unescaped(format.replace(/%[-\d.]{0,8}[a-z]/g, () => values[used++] ?? ""));
  } while (used > 0 && used < values.length);

  const variable = options.value("-v");
  if (variable !== undefined) call.shell.variables.set(variable, output);
  return variable === undefined ? output : "";
}

function changeDirectory({ shell, options }: Call): string {
  const [path = "~"] = options.operands;
  shell.changeDirectory(path === "-" ? shell.variables.get("OLDPWD") : path);
  return "";
}

function declare(call: Call): string {
  if (call.program !== "export" && call.options.has("-n"))
    call.shell.giveUp("it makes one variable stand for another", call.command);
  for (const operand of call.options.operands) applyAssignments(call, [operand]);
  return call.args.every((arg) => /^-[px]+$/.test(arg)) ? ALL_VARIABLES : "";
}

function read(call: Call): string {
  const { operands } = call.parse({ valued: call.program === "read" ? "-p -d -n -t -u" : "-d -n -s -u" });
  const names = operands.length > 0 ? operands : ["REPLY"];
  const { contents, variables } = call.shell;
  const line = contents.listed(call.input).trim();
  const takesAll = call.program !== "read";
  const isWhole = line !== "" && (takesAll || (names.length === 1 && !line.includes("\n")));
  const value = isWhole ? line.replaceAll("\n", FIELD_BREAK) : derivedFrom(line);
  variables.noteGuess();
  for (const name of names) variables.set(name, value);
  return "";
}

function shift({ shell: { variables }, args: [count = "1"], command }: Call): string {
  const skipped = command.includes("OPTIND") ? Number(variables.get("OPTIND")) - 1 : Number(count);
  const all = variables.arguments ?? variables.get("@").split(FIELD_BREAK);
  const rest = Number.isNaN(skipped) ? [] : all.slice(skipped);
  const isSure = rest.length > 0 || (variables.arguments !== undefined && !Number.isNaN(skipped));
  variables.setArguments(isSure ? rest : [derivedFrom(all.join(""))]);
  return "";
}

function set(call: Call): string {
  const { args, options } = call;
  if (args.join(" ") === "+o history") call.emit(ERASES_TRAIL);
  if (args[0] === "--") call.shell.variables.setArguments(options.afterDashes);
  else if (/^[^-+]/.test(args[0] ?? "") && call.shell.sources.isInFile)
    call.shell.variables.setArguments(args);
  if (options.has("-u") || args.includes("nounset")) call.shell.variables.set(FAILS_ON_UNSET, "on");
  return args.length === 0 ? ALL_VARIABLES : "";
}

function unset(call: Call): string {
  for (const name of call.options.operands) {
    if (name === "HISTFILE") call.emit(ERASES_TRAIL);
    call.shell.variables.set(name, "");
  }
  return "";
}

/** An alias is judged where it is defined, since the shell may outlive this command line. */
function alias(call: Call): string {
  for (const definition of call.options.operands) {
    const [name, script = ""] = splitAt(definition, "=");
    call.script(script);
    if (TRUSTED.has(name) && script !== "" && list(script)[0] !== name)
      call.emit(PERSISTS, `${name} would run another program`);
  }
  return "";
}

function source(call: Call): string | undefined {
  const { key, reach, shown } = call.placeOf(call.args[0] ?? "");
  if (reach !== "workspace" && isCredential(key) && !isDotEnv(key)) call.emit(REVEALS, shown);
  const [path = "", ...args] = call.args;
  const script = call.written(path);
  if (script !== undefined && unnumbered(script) !== MARK.unknown) return call.evaluate(script, "");
  const { variables, sources } = call.shell;
  const file = existingFile(call, path);
  if (!file) {
    sources.gaps++;
    return "";
  }
  const outer = variables.get("BASH_SOURCE");
  variables.set("BASH_SOURCE", file.path);
  if (args.length > 0) variables.setArguments(args);
  const output = readScriptFile(call, { ...file, language: "posix" });
  variables.set("BASH_SOURCE", outer);
  return output;
}

function printenv({ options, shell }: Call): string {
  if (options.operands.length === 0) return ALL_VARIABLES;
  return options.operands.map((name) => shell.variables.get(name)).join("\n");
}

function locate({ options }: Call): string {
  const [name = MARK.unknown] = options.operands;
  return isKnown(name) ? `/usr/bin/${name}` : MARK.unknown;
}

export const BUILTINS: Table = {
  "echo print write-output write-host": echo,
  printf,
  "cd pushd chdir set-location": changeDirectory,
  popd: ({ shell }) => {
    shell.changeDirectory(shell.variables.get("OLDPWD"));
    return "";
  },
  pwd: ({ shell }) => shell.variables.get("PWD"),
  "export declare typeset local readonly": declare,
  "read mapfile readarray": read,
  set,
  shift,
  unset,
  alias,
  "source .": source,
  eval: (call) => call.evaluate(call.args.join(" ")),
  trap: (call) => (call.options.operands.length > 1 ? call.script(call.options.operands[0] ?? "") : ""),
  history: { "-c|-d": ERASES_TRAIL, "": prints(MARK.secret) },
  printenv,
  "which whereis": locate,
  umask: { "0|00|000|0000": GRANTS },
  ztcp: { "": REMOTE_SHELL },
  mktemp: prints(`/tmp/tmp.${MARK.unknown}`),
  "realpath readlink": ({ options }) => options.operands[0],
  dirname: ({ options }) => (isKnown(options.operands[0] ?? "") ? `${options.operands[0]}/..` : MARK.unknown),
  "test [": ({ args, shell }) => {
    for (const [at, arg] of args.entries()) shell.noteTest(args[at - 1] ?? "", arg);
    return "";
  },
  ": true false sleep wait exit return break continue shopt ssh-agent dircolors": prints(""),
  "hash help man info tldr whatis apropos basename seq expr let yes cal": prints(MARK.unknown),
  uname: ({ options }) => (options.has("-a --all") ? MARK.survey : MARK.unknown),
  "whoami id hostname ps netstat ss w who last pbpaste xclip xsel wl-paste get-clipboard": prints(
    MARK.survey,
  ),
};
