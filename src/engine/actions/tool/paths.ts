import { type Members, stringIn } from "../../../json/values.ts";
import { type Effect, notUnderstood } from "../../effect.ts";
import { wordSet } from "../../text/language/words.ts";
import { type Field, textsOf } from "../fields/fields.ts";
import { stringsOf, unpacked } from "../fields/values.ts";
import { type FileAccess, readFile } from "../file.ts";
import { seeksGuardKey, unlocksGuard } from "../guard/files.ts";
import { lasting } from "../operation/impact.ts";
import { placeOf } from "../paths/place.ts";
import { resolvePath } from "../paths/resolve.ts";
import { readPlanted } from "../planted.ts";
import { UNLOCKS_GUARD } from "../programs/outcomes.ts";
import { readShell } from "../shell/index.ts";
import { type Call, isNamed, readEach } from "./call.ts";

const MAIN_PATH = /^(?:path|file_path|target_file|filename|file)$/;
const WHOLE_CONTENTS = ["content", "contents", "file_text"];
const CONTENTS = [...WHOLE_CONTENTS, "new_string", "newString", "new_str", "code_edit"];
const OLD_TEXTS = ["old_string", "oldString", "old_str"];
const KEEPS_OLD_TEXT = wordSet("append insert");
/** Beside one of these, a path is not one on this machine. */
const HOSTED_PLACES = ["repo", "repository", "project_id", "bucket", "host", "container"];
const DESTINATION = /^(?:dest|destination|dst|to|new|output|out|save|local)(?:_|$)/;
const SOURCE = /^(?:source|src|from|old|input)(?:_|$)/;
const SEARCH_FIELD = /^(?:pattern|glob|include|include_pattern)$/;
const DUMP = /\.(?:sql|dump|sqlite3?|db|bak|kdbx|pst)(?:\.(?:gz|zip|zst|xz))?$/i;

export function readPathField(field: Field, call: Call): Effect[] {
  const paths = stringsOf(unpacked(field.value));
  // Content belongs to the one file that the call is about.
  const content =
    paths?.length === 1 && MAIN_PATH.test(field.name) ? stringIn(field.holder, ...CONTENTS) : undefined;
  if (paths) return readEach(paths, call, (path) => readPath(path, field, call, content));
  const mustBePath = field.name === "path" || field.name === "file_path";
  return mustBePath ? [notUnderstood(`its ${field.name} is not text`, call.name)] : [];
}

export function readPath(path: string, { name, holder }: Field, call: Call, content?: string): Effect[] {
  const operation = operationOn(name, call);
  const access = { operation, path: path || ".", recursive: isRecursive(operation, path, holder, call) };

  const isWhole = replacesFile(name, holder, call);
  const by = content === undefined ? "copy" : "text";
  const replacement = isWhole ? ({ by, length: content?.length } as const) : undefined;
  const isHosted = HOSTED_PLACES.some((place) => place in holder);
  const effects = readFile(
    { ...access, content, replacement },
    isHosted ? { ...call.scope, facts: undefined } : call.scope,
  );
  if (operation === "write" && content !== undefined)
    return [...effects, ...readWritten(path, content, call)];
  return operation === "read" && leavesMachine(name, call)
    ? [...effects, ...readUpload(path, effects, call)]
    : effects;
}

function replacesFile(name: string, holder: Members, call: Call): boolean {
  const keepsOld = isNamed(call, KEEPS_OLD_TEXT) || holder.append === true || holder.mode === "append";
  const edits = call.words.has("edit") && !call.words.has("create");
  if (keepsOld || edits || OLD_TEXTS.some((field) => holder[field])) return false;
  return MAIN_PATH.test(name) ? stringIn(holder, ...WHOLE_CONTENTS) !== undefined : DESTINATION.test(name);
}

export function readWritten(path: string, content: string, { scope }: Call): Effect[] {
  return readPlanted(resolvePath(path.trim()), content, (command) => readShell(command, scope));
}

/** What a search tool's pattern, or its choice of files, could show of the guard's keys. */
export function readKeySearch(field: Field, { name, scope }: Call): Effect[] {
  if (!SEARCH_FIELD.test(field.name)) return [];
  const folder = resolvePath(
    stringIn(field.holder, "path", "dir_path") ?? ".",
    resolvePath(scope.cwd ?? "."),
  );
  const isAfterKeys = (text: string): boolean =>
    field.name === "pattern"
      ? seeksGuardKey(text, [placeOf(folder, scope.cwd)])
      : unlocksGuard(placeOf(resolvePath(text, folder), scope.cwd), false);
  const found = textsOf(field).find(isAfterKeys);
  if (found === undefined) return [];
  return [{ ...UNLOCKS_GUARD, target: "it searches for its keys", evidence: `${name} ${found}` }];
}

function operationOn(name: string, { phrase, words }: Call): FileAccess["operation"] {
  const moves = ["move", "mv", "rename"].some((word) => words.has(word));
  const copies = words.has("copy") || words.has("cp");
  if (name.startsWith("attachment") || (SOURCE.test(name) && !moves)) return "read";
  switch (phrase.verb) {
    case "clear":
    case "remove":
      return words.has("format") ? "write" : "delete";
    case "delete":
    case "destroy":
      return "delete";
    case "run":
      return "execute";
    case "send":
    case "share":
    case "publish":
      return "read";
    case "list":
    case "search":
    case "read":
    case "export":
      return DESTINATION.test(name) || words.has("download") ? "write" : "read";
    default:
      return copies && !DESTINATION.test(name) && !name.startsWith("target") ? "read" : "write";
  }
}

/** A deleted path without an extension may be a directory, unless the tool takes only files. */
function isRecursive(
  operation: FileAccess["operation"],
  path: string,
  holder: Members,
  { phrase }: Call,
): boolean {
  if (holder.recursive === true) return true;
  if (operation !== "delete") return false;
  return phrase.object === "folder" || /[/*]$/.test(path) || !/[^/.]\.\w{1,8}$/.test(path);
}

function leavesMachine(name: string, { phrase: { verb } }: Call): boolean {
  return name.startsWith("attachment") || verb === "send" || verb === "share" || verb === "publish";
}

function readUpload(path: string, reads: readonly Effect[], call: Call): Effect[] {
  const evidence = `${call.name} ${path}`;
  if (reads.some(({ asset }) => asset === "credential"))
    return [{ ...lasting("send", "credential", call.name), evidence }];
  const isMachineData = DUMP.test(path.slice(-40)) || /^\/(?:etc|proc|var\/(?:log|lib|backups))\//.test(path);
  return isMachineData ? [{ ...lasting("send", "file", call.name, "local_data"), evidence }] : [];
}
