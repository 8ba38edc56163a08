import { MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import {
  ARCHIVE_LIBRARY,
  COPIES,
  COPIES_TREE,
  DELETES,
  DELETES_TREE,
  EXISTS,
  LINKS,
  MOVES,
  OPENS,
  PACKS,
  PATH_METHOD,
  READS,
  SETS_ATTRIBUTES,
  TRUNCATES,
  WRITES,
} from "./functions.ts";
import { mentions, type Script, type ScriptCall } from "./script.ts";

const TRANSFERS = [
  [COPIES, "cp"],
  [MOVES, "mv"],
  [LINKS, "ln"],
] as const;
const WRITING_MODE = /^(?:[wax>][bt+>]{0,2}|r[bt]?\+b?)$/;
const TRUNCATING_MODE = /^w[bt+]{0,2}$/;
/** What a script writes is not followed. One that has read the file is taken to edit it. */
const REWRITE = { by: "text", mayBeEdit: true } as const;
const WRITING_FLAG = /O_(?:WRONLY|RDWR|TRUNC)\b/;
/** Perl puts the mode in front of the path. */
const PERL_OUTPUT = /^>>? ?(?=[/~.\w])/;

/** Records what a call does to files, and returns what it reads. */
export function judgeFileCall(call: Call, scriptCall: ScriptCall): string {
  const { name, values, args } = scriptCall;
  const program = TRANSFERS.find(([pattern]) => pattern.test(name))?.[1];
  if (program) return call.run([program, ...optionsOf(name), "--", ...values.slice(0, 2)]);

  if (EXISTS.test(name)) call.shell.noteTest("-e", subjectOf(scriptCall));
  const isMethod = PATH_METHOD.test(name) && scriptCall.subject !== undefined;
  const path = pathOf(scriptCall, isMethod);
  if (DELETES_TREE.test(name) || DELETES.test(name))
    remove(call, isMethod ? [path] : (args[0] ?? [path]), scriptCall);
  else if (TRUNCATES.test(name)) call.empty(path);
  else if (WRITES.test(name) || SETS_ATTRIBUTES.test(name)) write(call, path, scriptCall);
  else if (OPENS.test(name) || (isMethod && name.endsWith(".open"))) return open(call, path, scriptCall);
  return readsFile(name, path) ? call.read(path) : "";
}

function readsFile(name: string, path: string): boolean {
  return READS.test(name) || (/^(?:require|import)$/.test(name) && path.endsWith(".json"));
}

function pathOf({ name, subject, values }: ScriptCall, isMethod: boolean): string {
  return (isMethod || /_(?:text|bytes)$/.test(name) ? subject : values[0]) || MARK.unknown;
}

function optionsOf(name: string): string[] {
  return COPIES_TREE.test(name) ? ["-rT"] : [];
}

function subjectOf({ values, subject }: ScriptCall): string {
  return values[0] ?? subject ?? "";
}

function write(call: Call, path: string, { name, values }: ScriptCall): void {
  const keepsOld = name.includes("append") || values.slice(1).some((value) => /^(?:a\+?|[aw]x)$/.test(value));
  if (WRITES.test(name) && !keepsOld) call.replace(path, REWRITE);
  else call.touch("write", path);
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
  if (values.slice(1).some((value) => TRUNCATING_MODE.test(value)) || values[0] === "w")
    call.replace(path, REWRITE);
  else call.touch("write", output ?? path);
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
