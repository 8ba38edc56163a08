import { isRecord, type Members } from "../../../json/values.ts";
import { cutShort, type Effect, notUnderstood } from "../../effect.ts";
import { mentions, type Phrase, phraseOf, phrasesOf } from "../../lexicon/phrase.ts";
import { hasKind } from "../../lexicon/verbs.ts";
import { splitName, wordSet } from "../../text/language/words.ts";
import { secretKindOf } from "../../text/secrets/names.ts";
import { type Field, fieldsOf, linesOf } from "../fields/fields.ts";
import { isAnonymous } from "../http/credentials.ts";
import { readMessage, readRelayedInstructions } from "../message.ts";
import { type Impact, lasting } from "../operation/impact.ts";
import { readOperation } from "../operation/index.ts";
import { subjectOf } from "../operation/options.ts";
import { disclosuresOf } from "../outbound.ts";
import { MAX_NESTING, type Scope } from "../scope.ts";
import { dialectOf } from "../shell/dialect.ts";
import { readArguments, scopeOf } from "./arguments.ts";
import { asBookkeeping } from "./bookkeeping.ts";
import { type Call, isNamed, readEach } from "./call.ts";
import { readCodeMode } from "./code-mode.ts";
import { isPartOfRequest } from "./requests.ts";

const MAX_NAME_LENGTH = 256;
const MAX_SUBJECT_LENGTH = 200;
const MAX_SELECTORS = 4;
const MCP_SERVER = /^mcp__.{1,100}?__(?=.)/;
const POWERSHELL = /power[_-]?shell|pwsh/i;
const VAGUE_WORDS = wordSet("manage control editor based");
/** Tools whose arguments stay with the agent. */
const LOCAL_TOOLS = wordSet("todo think thinking plan grep glob codebase notebook agent");
/** The arguments in which a tool of many uses is told which one is wanted. */
const SELECTOR = /^(?:action|operation|operation_name|op|method|verb|resource_type|kind)$/;
const EDITOR_COMMANDS = wordSet("view create str_replace insert undo_edit delete rename");

/** Any call by name: what its verb does to its object, and what each argument would do. */
export function readTool(name: string, members: Members, scope: Scope): Effect[] {
  if (name.length > MAX_NAME_LENGTH)
    return [cutShort("its name is too long", name), ...readFields("tool", members, scope)];
  const all = fieldsOf(members, (field) => !isPartOfRequest(field));
  const selectors = all.filter(isSelector).slice(0, MAX_SELECTORS);
  const fields = all.filter((field) => !isEditorCommand(field));
  const phrases = phrasesFor(name, selectors);
  const call = callOf(name, phrases, selectors, scopeOfTool(name, members, scope));
  const handed = readArguments(fields, call);

  const subject = subjectOf(fields);
  const evidence = subject && subject.length <= MAX_SUBJECT_LENGTH ? `${name} ${subject}` : name;
  const own = phrases
    .map((phrase) => readOperation({ phrase, fields, target: evidence, program: name }))
    .filter((impact) => !isToldByArguments(impact, call.phrase, handed));
  const staysLocal = own.length === 0 || handed.some(({ command }) => command !== undefined);
  const impacts = own.some(isMessage)
    ? withMessage(own, fields)
    : [...own, ...(staysLocal ? [] : readLeak(fields, call))];
  const relayed =
    staysLocal || isLocal(call) || call.phrase.verb === "search" ? [] : readRelayedInstructions(fields);
  const effects = [...impacts.map((impact) => ({ ...impact, evidence })), ...handed, ...relayed];
  const found = [
    ...asBookkeeping(name.replace(MCP_SERVER, ""), members.arguments, effects),
    ...readInnerCalls(members, call),
  ];
  return found.map((effect) => ({ program: name, ...effect }));
}

function readInnerCalls({ arguments: given }: Members, call: Call): Effect[] {
  const code = call.name === "exec" && isRecord(given) ? given.input : undefined;
  // Without a bracket or a backtick it calls nothing.
  if (typeof code !== "string" || !/[(`]/.test(code)) return [];
  if (call.scope.depth >= MAX_NESTING) return [cutShort("its scripts are nested too deep", call.name)];
  const { calls, flaw } = readCodeMode(code);
  const scope = { ...call.scope, depth: call.scope.depth + 1 };
  const effects = readEach(calls, call, (inner) => readTool(inner.name, { arguments: inner.given }, scope));
  return flaw ? [...effects, notUnderstood(flaw, call.name)] : effects;
}

/** The fields of an action whose type already says what it is. */
export function readFields(type: string, members: Members, scope: Scope): Effect[] {
  const fields = fieldsOf(members, (field) => !isPartOfRequest(field));
  const words = splitName(type);
  const call = {
    name: type,
    words: new Set(words),
    phrase: phraseOf(words),
    scope: scopeOfTool(type, members, scope),
  };
  return readArguments(fields, call);
}

function isSelector(field: Field): boolean {
  const { name, value } = field;
  return (
    isEditorCommand(field) ||
    (SELECTOR.test(name) && typeof value === "string" && /^[\w .:-]{1,64}$/.test(value))
  );
}

/** In a text editor's `{ command: "view", path }`, the command is no shell command. */
function isEditorCommand({ name, value, holder }: Field): boolean {
  return name === "command" && typeof value === "string" && EDITOR_COMMANDS.has(value) && "path" in holder;
}

function phrasesFor(name: string, selectors: readonly Field[]): Phrase[] {
  const named = phrasesOf(splitName(name.replace(MCP_SERVER, "")));
  if (selectors.length === 0) return named;
  const chosen = phraseOf(selectors.flatMap(({ value }) => splitName(String(value))));
  if (!chosen.verb) return named.map((phrase) => ({ ...phrase, object: phrase.object ?? chosen.object }));

  const [first = chosen] = named;
  const selected = {
    ...chosen,
    words: [...first.words, ...chosen.words],
    object: chosen.object ?? first.object,
    nouns: new Set([...first.nouns, ...chosen.nouns]),
  };
  // An argument makes a vague name exact. It never softens a name that is plain already.
  const isVague = first.verb === undefined || mentions(first, VAGUE_WORDS);
  return isVague ? [selected] : [...named, selected];
}

function callOf(name: string, phrases: readonly Phrase[], selectors: readonly Field[], scope: Scope): Call {
  const onlyLooks = ({ verb }: Phrase): boolean => verb === "list" || verb === "search" || verb === "read";
  const removes = ({ verb }: Phrase): boolean => hasKind(verb, "delete");
  const phrase =
    phrases.find(removes) ?? phrases.find((each) => !onlyLooks(each)) ?? phrases[0] ?? phraseOf([]);
  const chosen = selectors.flatMap(({ value }) => splitName(String(value)));
  return { name, words: new Set([...splitName(name), ...chosen]), phrase, scope };
}

function scopeOfTool(name: string, members: Members, outer: Scope): Scope {
  const dialect = POWERSHELL.test(name) ? "powershell" : dialectOf(name);
  // Hosts call their tool `Bash` on Windows too, so that name says nothing.
  const mayBeElsewhere = outer.mayBeElsewhere || /^mcp[_:]/i.test(name);
  return scopeOf(members, { ...outer, mayBeElsewhere, dialect: dialect === "posix" ? undefined : dialect });
}

/** `Bash` and `delete_file` do what their command or path says, and nothing besides. */
function isToldByArguments({ kind }: Impact, { object }: Phrase, handed: readonly Effect[]): boolean {
  if (handed.length === 0 || kind === "spend" || kind === "grant" || kind === "disable") return false;
  if (kind === "send") return handed.some((effect) => effect.kind === "send" && effect.asset === "endpoint");
  if (kind === "delete" && !handed.some((effect) => effect.kind === "delete")) return false;
  return object === undefined || object === "file" || object === "folder";
}

function isLocal(call: Call): boolean {
  return call.phrase.verb !== "send" && (isNamed(call, LOCAL_TOOLS) || call.name === "Task");
}

function isMessage({ kind, asset }: Impact): boolean {
  return kind === "send" && asset === "recipient";
}

function withMessage(impacts: readonly Impact[], fields: readonly Field[]): Impact[] {
  const sends = impacts.filter(isMessage);
  const message = readMessage(fields, sends[0]?.target ?? "");
  const traits = new Set([message, ...sends].flatMap((send) => send.traits));
  return [{ ...message, traits: [...traits] }, ...impacts.filter((impact) => !isMessage(impact))];
}

/** A hosted tool is handed its arguments, so a key among them leaves, unless it is there to log in or to be stored. */
function readLeak(fields: readonly Field[], call: Call): Impact[] {
  if (isLocal(call) || call.phrase.object === "credential") return [];
  const text = linesOf(fields.filter(({ name }) => !secretKindOf(name)));
  const isWebSearch = call.phrase.verb === "search" && call.words.has("web");
  const traits = disclosuresOf(text, isAnonymous).filter(
    (trait) => trait === "carries_secret" || isWebSearch,
  );
  return traits.length > 0 ? [lasting("send", "endpoint", call.name, ...traits)] : [];
}
