import { MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { mentions, type Script, type ScriptCall } from "./calls.ts";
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

const TRANSFERS = [
  [COPIES, "cp"],
  [MOVES, "mv"],
  [LINKS, "ln"],
] as const;
const WRITING_MODE = /^(?:[wax>][bt+>]{0,2}|r[bt]?\+b?)$/;
const WRITING_FLAG = /^inplace$|O_(?:WRONLY|RDWR|TRUNC)$/;
/** Perl puts the mode in front of the path. */
const PERL_OUTPUT = /^>>? ?(?=[/~.\w])/;

/** Records what a call does to files, and returns what it reads. */
export function judgeFileCall(call: Call, scriptCall: ScriptCall): string {
  const { name, values, names } = scriptCall;
  const program = TRANSFERS.find(([pattern]) => pattern.test(name))?.[1];
  if (program) return call.run([program, "--", ...values.slice(0, 2)]);

  const isMethod = PATH_METHOD.test(name) && scriptCall.subject !== undefined;
  const path = (isMethod || /_(?:text|bytes)$/.test(name) ? scriptCall.subject : values[0]) || MARK.unknown;
  if (DELETES_TREE.test(name)) call.touch("delete", path, true);
  else if (DELETES.test(name)) call.touch("delete", path, names.includes("recursive"));
  else if (WRITES.test(name) || SETS_ATTRIBUTES.test(name)) call.touch("write", path);
  else if (OPENS.test(name) || (isMethod && name.endsWith(".open"))) return open(call, path, scriptCall);
  const loadsJson = /^(?:require|import)$/.test(name) && path.endsWith(".json");
  return READS.test(name) || loadsJson ? call.read(path) : "";
}

function open(call: Call, path: string, { values, names }: ScriptCall): string {
  const writes =
    values.some((value) => WRITING_MODE.test(value)) || names.some((name) => WRITING_FLAG.test(name));
  const output = values.find((value) => PERL_OUTPUT.test(value))?.replace(PERL_OUTPUT, "");
  if (output === undefined && !writes) return call.read(path);
  call.touch("write", output ?? path);
  return "";
}

/** What a script puts into an archive from outside the project. */
export function readPacked(call: Call, script: Script): string {
  if (!mentions(script, ARCHIVE_LIBRARY)) return "";
  const paths = script.calls.filter(({ name }) => PACKS.test(name)).flatMap(({ values }) => values);
  return paths.map((path) => (/^[/~]/.test(path) ? call.read(path, true) : "")).join("");
}
