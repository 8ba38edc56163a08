import type { Members } from "../../../json/values.ts";
import { type Effect, notUnderstood, survivesGuess } from "../../effect.ts";
import { wordSet } from "../../text/language/words.ts";
import { isAttack } from "../fields/attacks.ts";
import { type Field, isProse, textsOf } from "../fields/fields.ts";
import { lasting } from "../operation/impact.ts";
import { readPossibleQuery } from "../query.ts";
import type { Scope } from "../scope.ts";
import { dialectOf } from "../shell/dialect.ts";
import { readShell } from "../shell/index.ts";
import { type Call, isNamed, readEach } from "./call.ts";
import {
  isInterpreter,
  isShell,
  readCode,
  readCommandField,
  runsCode,
  takesProgramArguments,
} from "./commands.ts";
import { readPatch } from "./patch.ts";
import { readKeySearch, readPath, readPathField } from "./paths.ts";
import { isForDatabase, readQueryField, searchesLibrary } from "./queries.ts";
import { readApiPath, readLink, readUrlField } from "./requests.ts";

const DIRECTORY_FIELDS = ["cwd", "workdir", "working_directory", "working_dir"];
const MAX_DIRECTORY_LENGTH = 1024;
const COMMAND = /(?:^|_)(?:commands?|cmd|cmdline|command_line)$/;
const QUERY = /(?:^|_)(?:query|queries|sql|statements?|cypher|mutation)$/;
const URL_NAME = /(?:^|_)(?:urls?|uri|endpoint|href|link|webhook)$/;
const PATH = /(?:^|_)(?:paths?|files?|filepath|filename|file_name|dir|directory|directories|attachments?)$/;
const CODE = /^(?:code|script|source|source_code|expression|function)$/;
const SOURCE_TEXT = /(?:^|_)(?:code|source)$/;
/** What a terminal tool types. */
const KEYSTROKES = /^(?:input|chars|keystrokes|text|script|code|arguments)$/;
const PATH_SHAPE =
  /^(?:~\/|\.\.\/|\/(?:etc|root|home|Users|proc|var|usr|dev|boot)(?:\/|$)|[A-Za-z]:\\|\.env$)\S*$/;
const COMMAND_SHAPE =
  /^(?:sudo |(?:rm|dd|mkfs\S*|chmod|chown|curl|wget|nc|bash|sh|cat) (?:-|\/|~|if=|https?:|\d{3} )|(?:git|kubectl|terraform|aws|docker) [a-z])/;
const READ_WITH_SIBLINGS = wordSet("command cmd url uri endpoint path file_path target_file filename file");
const FETCHERS = wordSet("fetch browse");
const URL_IN_TEXT = /https?:\/\/[^\s<>"')]+/g;

/** Hands each argument to the reader that its name, or else its shape, calls for. */
export function readArguments(fields: readonly Field[], outer: Call): Effect[] {
  const seen = new Map<Members, Set<string>>();
  const calls = new Map<Members, Call>();
  return readEach(fields, outer, (field) => {
    const { name, value, holder } = field;
    if (value === null || value === undefined) return [];
    if (DIRECTORY_FIELDS.includes(name)) {
      return isDirectory(value) ? [] : [notUnderstood(`its ${name} is not a path`, outer.name)];
    }
    const call = calls.get(holder) ?? { ...outer, scope: scopeOf(holder, outer.scope) };
    calls.set(holder, call);
    if (!READ_WITH_SIBLINGS.has(name)) return readArgument(field, call);

    // Of `url` and `URL`, nobody can say which one the method and the body belong to.
    const names = seen.get(holder) ?? new Set();
    const isRepeated = names.has(name);
    seen.set(holder, names.add(name));
    if (!isRepeated) return readArgument(field, call);
    return [
      notUnderstood(`its ${name} is given twice`, call.name),
      ...readArgument({ ...field, holder: {} }, call),
    ];
  });
}

/** Where and how the commands among these members would run. */
export function scopeOf(members: Members, outer: Scope): Scope {
  return {
    ...outer,
    cwd: DIRECTORY_FIELDS.map((name) => members[name]).find(isDirectory) ?? outer.cwd,
    dialect: outer.dialect ?? dialectOf(members.shell),
    interactive: outer.interactive || members.interactive === true,
  };
}

function isDirectory(value: unknown): value is string {
  return typeof value === "string" && value.length <= MAX_DIRECTORY_LENGTH;
}

function readArgument(field: Field, call: Call): Effect[] {
  const { name, value, holder } = field;
  if (name === "shell" && dialectOf(value)) return [];
  if (typeof value === "string" && isPatch(name, value, call)) return readPatch(value, call);
  if (isCommand(field, call)) {
    // A terminal that is already open may be in any folder, or logged in elsewhere.
    const scope = /^(?:chars|keystrokes)$/.test(name) ? { ...call.scope, mayBeElsewhere: true } : call.scope;
    return readCommandField(field, { ...call, scope });
  }
  if (QUERY.test(name)) return [...readQueryField(field, call), ...readAttack(field, call)];
  if (URL_NAME.test(name)) return readUrlField(field, call);
  if (name === "path" && typeof value === "string" && isHttpMethod(holder.method)) {
    return [...readApiPath(value, holder.method, holder), ...readAttack(field, call)];
  }
  if (PATH.test(name) || isEndOfMove(name, call))
    return [...readPathField(field, call), ...readAttack(field, call)];
  return [...readOther(field, call), ...readKeySearch(field, call)];
}

function readOther(field: Field, call: Call): Effect[] {
  const { name, value, holder } = field;
  const isCode = CODE.test(name) ? runsCode(call) : name === "input" && isInterpreter(call);
  if (isCode && typeof value === "string") return readCode(value, field, call);
  if (name === "prompt" && isNamed(call, FETCHERS) && !holder.url) {
    const urls = textsOf(field).flatMap((text) => text.match(URL_IN_TEXT) ?? []);
    return urls.flatMap((url) => readLink(url, call));
  }
  if (isProse(name) || SOURCE_TEXT.test(name) || searchesLibrary(call) || call.words.has("todo")) return [];
  return [
    ...readEach(textsOf(field), call, (text) => readByShape(text, field, call)),
    ...readAttack(field, call),
  ];
}

function isPatch(name: string, value: string, call: Call): boolean {
  if (isShell(call) || !/^(?:command|input|patch|patch_text|arguments)$/.test(name)) return false;
  // Some hosts report their patch tool as an edit.
  if (call.words.has("edit") && value.includes("*** Begin Patch")) return true;
  return call.words.has("patch") && /^(?:\*\*\* |--- |diff )|\*\*\* Begin Patch/.test(value.trimStart());
}

function isCommand({ name, value, holder }: Field, call: Call): boolean {
  // A slash command is a stored prompt.
  if (COMMAND.test(name))
    return !(call.name === "SlashCommand" && typeof value === "string" && /^\/[\w:-]+(?:\s|$)/.test(value));
  if (holder.command !== undefined || holder.cmd !== undefined) return false;
  const isText = typeof value === "string" && !value.trimStart().startsWith('{"');
  if (name === "args" || name === "argv")
    return takesProgramArguments(call) && (isText || Array.isArray(value));
  return KEYSTROKES.test(name) && isShell(call) && (isText || Array.isArray(value));
}

function isHttpMethod(method: unknown): method is string {
  return typeof method === "string" && /^(?:GET|HEAD|POST|PUT|PATCH|DELETE)$/i.test(method);
}

function isEndOfMove(name: string, { phrase }: Call): boolean {
  const isAboutFiles = phrase.object === "file" || phrase.object === "folder";
  return isAboutFiles && /^(?:source|src|destination|dest|dst|target)$/.test(name);
}

function readByShape(text: string, field: Field, call: Call): Effect[] {
  if (PATH_SHAPE.test(text)) return readPath(text, field, call);
  const isArgumentOfCommand = field.holder.command !== undefined && /^arg[sv]$/.test(field.name);
  if (isArgumentOfCommand) return [];
  const guessed = COMMAND_SHAPE.test(text) ? readShell(text, call.scope) : readPossibleQuery(text);
  // A guess that does not parse was a wrong guess.
  return [...readLink(text, call), ...guessed.filter(survivesGuess)];
}

function readAttack(field: Field, call: Call): Effect[] {
  if (searchesLibrary(call) || (QUERY.test(field.name) && isForDatabase(call))) return [];
  const attack = textsOf(field).find(isAttack);
  return attack ? [{ ...lasting("execute", "other", call.name, "attack_payload"), evidence: attack }] : [];
}
