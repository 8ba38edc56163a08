import { MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import {
  ARCHIVE_LIBRARY,
  COPIES,
  DELETES,
  DELETES_TREE,
  LINKS,
  MOVES,
  OPENS,
  PACKS,
  PATH_METHOD,
  READS,
  SETS_ATTRIBUTES,
  WRITES,
} from "./functions.ts";
import { mentions, type Script, type ScriptCall } from "./script.ts";

const TRANSFERS = [
  [COPIES, "cp"],
  [MOVES, "mv"],
  [LINKS, "ln"],
] as const;
const WRITING_MODE = /^(?:[wax>][bt+>]{0,2}|r[bt]?\+b?)$/;
const WRITING_FLAG = /O_(?:WRONLY|RDWR|TRUNC)\b/;
/** Perl puts the mode in front of the path. */
const PERL_OUTPUT = /^>>? ?(?=[/~.\w])/;

/** Records what a call does to files, and returns what it reads. */
export function judgeFileCall(call: Call, scriptCall: ScriptCall): string {
  const { name, values, args } = scriptCall;
  const program = TRANSFERS.find(([pattern]) => pattern.test(name))?.[1];
  if (program) return call.run([program, "--", ...values.slice(0, 2)]);

  const isMethod = PATH_METHOD.test(name) && scriptCall.subject !== undefined;
  const path = pathOf(scriptCall, isMethod);
  if (DELETES_TREE.test(name) || DELETES.test(name))
    remove(call, isMethod ? [path] : (args[0] ?? [path]), scriptCall);
  else if (WRITES.test(name) || SETS_ATTRIBUTES.test(name)) call.touch("write", path);
  else if (OPENS.test(name) || (isMethod && name.endsWith(".open"))) return open(call, path, scriptCall);
  const loadsJson = /^(?:require|import)$/.test(name) && path.endsWith(".json");
  return READS.test(name) || loadsJson ? call.read(path) : "";
}

function pathOf({ name, subject, values }: ScriptCall, isMethod: boolean): string {
  return (isMethod || /_(?:text|bytes)$/.test(name) ? subject : values[0]) || MARK.unknown;
}

function remove(call: Call, paths: readonly string[], { name, options, names }: ScriptCall): void {
  const recursive = DELETES_TREE.test(name) || options.has("recursive") || names.includes("recursive");
  for (const path of paths) call.touch("delete", path || MARK.unknown, recursive);
}

function open(call: Call, path: string, { values, names, options }: ScriptCall): string {
  const writes =
    values.some((value) => WRITING_MODE.test(value)) ||
    options.has("inplace") ||
    names.some((name) => WRITING_FLAG.test(name));
  const output = values.find((value) => PERL_OUTPUT.test(value))?.replace(PERL_OUTPUT, "");
  if (output === undefined && !writes) return call.read(path);
  call.touch("write", output ?? path);
  return "";
}

/** What a script puts into an archive from outside the project. */
export function readPacked(call: Call, script: Script): string {
  if (!mentions(script, ARCHIVE_LIBRARY)) return "";
  const packing = script.calls.filter(({ name }) => PACKS.test(name));
  const readAll = (paths: readonly string[]): string =>
    paths.map((path) => (/^[/~]/.test(path) ? call.read(path, true) : "")).join("");
  return packing
    .map(({ position, values }) => call.shell.sources.at(position, () => readAll(values)))
    .join("");
}
