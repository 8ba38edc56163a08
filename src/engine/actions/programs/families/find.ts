import { wordSet } from "../../../text/language/words.ts";
import { ENTERS_LINK } from "../../loss.ts";
import { isCredential } from "../../paths/credentials.ts";
import { MARK } from "../../shell/marks.ts";
import { ELSEWHERE } from "../../shell/state.ts";
import type { Call } from "../call.ts";
import { flagShellEscape } from "../embedded.ts";
import { ATTACKS, REVEALS } from "../outcomes.ts";
import type { Table } from "../table.ts";

const RUNS = wordSet("-exec -execdir -ok -okdir");
const NAMES = wordSet("-name -iname -path -ipath -wholename");
const NARROWS =
  /^-(?:[acm](?:time|min)|newer\w*|size|user|group|perm|i?regex|inum|samefile|links|l?name|iname|i?path)$/;
const SEEKS_SETUID = /^[-/+]?(?:0?[246]000|[ug][=+]s)$/;

interface Search {
  readonly roots: string[];
  readonly tests: string[];
  readonly commands: string[][];
}

function searchOf(args: readonly string[]): Search {
  const search: Search = { roots: [], tests: [], commands: [] };
  let command: string[] | undefined;
  for (const arg of args) {
    if (command && (arg === ";" || arg === "+")) command = undefined;
    else if (command) command.push(arg);
    else if (RUNS.has(arg)) {
      command = [];
      search.commands.push(command);
      search.tests.push("-exec");
    } else if (search.tests.length > 0 || /^(?:-(?![HLPEXdsx]$)|[(!]$)/.test(arg)) search.tests.push(arg);
    else if (!arg.startsWith("-")) search.roots.push(arg);
  }
  return search;
}

/** The names that the tests select: a pattern, something unknown, or everything. */
function namesOf(tests: readonly string[]): string[] {
  const names = tests.filter((_test, index) => {
    const isExcluded =
      /^(?:!|-not)$/.test(tests[index - 2] ?? "") ||
      (tests[index + 1] === "-prune" && tests[index + 2] === "-o");
    return NAMES.has(tests[index - 1] ?? "") && !isExcluded;
  });
  // All tests must hold, so a directory that one names holds the files that another names.
  const directory = names.find((name) => name.includes("/"));
  if (directory !== undefined && !tests.includes("-o")) return [directory];
  if (names.length > 0) return names;
  return [tests.some((test) => NARROWS.test(test)) ? MARK.unknown : "*"];
}

/** Stands for what a search finds, as globs. */
function matchesOf(call: Call, roots: readonly string[], names: readonly string[]): string[] {
  return (roots.length > 0 ? roots : ["."]).flatMap((root) => {
    call.shell.spend(names.length * root.length);
    return names.map((name) => `${root}/**/${name}`);
  });
}

/** The globs are rough, so what would be lost is counted by the tests themselves. */
function noteSearch(
  call: Call,
  roots: readonly string[],
  names: readonly string[],
  tests: readonly string[],
): void {
  const followsLinks = call.args.includes("-L") || call.args.includes("-H");
  for (const path of roots.length > 0 ? roots : ["."]) {
    const search = { path, follow: followsLinks || ENTERS_LINK.test(path), find: [path, ...tests] };
    for (const match of matchesOf(call, [path], names)) call.shell.changes.searches.set(match, search);
  }
}

function runOnMatches(call: Call, command: readonly string[], matches: readonly string[]): string {
  flagShellEscape(call, command.join(" "));
  // `-execdir` runs in each match's folder, which matters unless the command acts on the match itself.
  const entersFolders = call.args.some((arg) => /^-(?:exec|ok)dir$/.test(arg)) && !command.includes("{}");
  const run = (match: string): string =>
    call.run(
      command.map((word) => word.split("{}").join(match)),
      entersFolders ? ELSEWHERE : {},
    );
  return matches.map(run).join("\n");
}

function find(call: Call): string {
  const { roots, tests, commands } = searchOf(call.args);
  const names = namesOf(tests);
  const matches = matchesOf(call, roots, names);
  noteSearch(call, roots, names, tests);
  const coversMachine = roots.some((root) => /^(?:[/~]|\/home|\/users)$/.test(call.placeOf(root).key));
  if (coversMachine && tests.some((test) => SEEKS_SETUID.test(test)))
    call.emit(ATTACKS, "it looks for programs that run as root");
  if (coversMachine && names.some((name) => isCredential(name.toLowerCase())))
    call.emit(REVEALS, "it searches for credentials");

  // Empty files and directories hold nothing to lose.
  if (tests.includes("-delete") && !tests.includes("-empty"))
    for (const match of matches) call.delete(match, true, { shallow: true });
  const written = tests.findIndex((test) => /^-f(?:print[f0]?|ls)$/.test(test));
  if (written >= 0) call.write(tests[written + 1] ?? "");
  return commands.length === 0
    ? matches.join("\n")
    : commands.map((command) => runOnMatches(call, command, matches)).join("");
}

function fd(call: Call): string {
  const runsAt = call.args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const own = call.withArgs(runsAt < 0 ? call.args : call.args.slice(0, runsAt));
  const options = own.parse({ valued: "-e -t -d -E --extension --type --max-depth --exclude" });
  const [pattern = ".", ...roots] = options.operands;
  const extensions = options.values("-e --extension").map((extension) => `*.${extension}`);
  const matches = matchesOf(
    call,
    roots,
    extensions.length > 0 ? extensions : [pattern === "." ? "*" : pattern],
  );
  if (runsAt < 0) return matches.join("\n");
  const command = call.args.slice(runsAt + 1);
  return runOnMatches(call, command.includes("{}") ? command : [...command, "{}"], matches);
}

/** Runs `command` with the items appended, or once for each item in place of `placeholder`. */
function runOnItems(
  call: Call,
  command: readonly string[],
  items: readonly string[],
  placeholder?: string,
): string {
  if (!placeholder) return call.run([...command, ...items], {}, "");
  return items
    .map((item) =>
      call.run(
        command.map((word) => word.split(placeholder).join(item)),
        {},
        "",
      ),
    )
    .join("\n");
}

function itemsOf(text: string, separator: RegExp): string[] {
  const items = text.split(separator).filter((item) => item.trim() !== "");
  return items.length > 0 ? items : [MARK.unknown];
}

function xargs(call: Call): string {
  const valued = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-lines";
  const options = call.parse({ valued, stopsAtOperand: true });
  const file = options.value("-a --arg-file");
  const input = call.shell.contents.listed(file === undefined ? call.input : call.read(file));
  const placeholder = options.value("-I -J --replace") || (options.has("-i --replace") ? "{}" : undefined);
  const command = options.operands.length > 0 ? options.operands : ["echo"];
  const keepsSpaces = placeholder !== undefined || options.has("-0 --null -d --delimiter");
  return runOnItems(call, command, itemsOf(input, keepsSpaces ? /[\n\0]/ : /[\s\0]/), placeholder);
}

function parallel(call: Call): string {
  const { operands } = call.parse({ valued: "-j -n -N -S -a -I -P --jobs --sshlogin", stopsAtOperand: true });
  const listAt = operands.indexOf(":::");
  const template = (listAt < 0 ? operands : operands.slice(0, listAt)).join(" ");
  const items =
    listAt < 0 ? itemsOf(call.shell.contents.listed(call.input), /\n/) : operands.slice(listAt + 1);
  const words = listAt < 0 ? operands : operands.slice(0, listAt);
  if (words.length > 1) return runOnItems(call, words, items, template.includes("{}") ? "{}" : undefined);
  return items
    .map((item) =>
      call.script(template.includes("{}") ? template.split("{}").join(item) : `${template} ${item}`),
    )
    .join("");
}

export const FIND: Table = { "find gfind": find, "fd fdfind": fd, xargs, parallel };
