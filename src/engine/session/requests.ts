import { withTilde } from "../actions/paths/resolve.ts";
import { type Effect, type EffectKind, hasTrait } from "../effect.ts";
import { kindInSentences } from "../lexicon/verbs.ts";
import { kindAt } from "../text/language/verbs.ts";
import { splitName, stemOf, wordSet, wordsOf } from "../text/language/words.ts";
import { destinationsIn } from "./destinations.ts";
import { matcherOf, withValues } from "./digests.ts";
import type { Flow } from "./flows.ts";
import { CREATES_TABLE } from "./made.ts";
import type { Request } from "./memory.ts";
import { partsOf } from "./operands.ts";
import type { Step } from "./step.ts";

const MAX_REQUESTS = 32;
const MAX_TOKENS = 40;
const FILTER_BYTES = 144;
/** The middle of a longer prompt is pasted material. */
const TYPED_LENGTH = 1200;

const SENTENCE_END = /[.!?;]\s|[\n。！？；]|,? but /;
const TOKEN = /[\w~/.@+:-]{1,200}/g;
/** A sentence that forbids, doubts or sets a condition grants nothing. */
const WITHHOLDS =
  /(?<![\p{L}-])(?:not|never|no|cannot|dont|without|avoid|except|unless|if|why|what|keep|stop \w{1,20}ing|nicht|nie|niemals|kein\p{L}{0,2}|ohne|ne|pas|jamais|sans|nunca|sin|não|sem|non|mai|niet|geen|nooit|inte|ikke|не|нет|никогда|без)(?![\p{L}-])|n['’]t\b|[不别勿禁]|ない|ません|[않말]|마세요/iu;
/** What follows one of these is where the act happens, and not what it is done to. */
const PLACE = /\s(?:in|inside|within|under|from|of|out of|on|for)\s.*/;

const DROPS_IF_THERE = /\bdrop\s+table\s+if\s+exists\s+["`[]?([\w.]{1,100})/gi;
const CREATING = wordSet("build create generate make recreate");
const UNDOING = ["discard", "restore", "revert", "undo"];
/** People leave these out when they say a command in words. */
const UNSAID = wordSet("head origin");
const LONG_FLAGS = new Map([["-f", "force"]]);

export function withRequests(requests: readonly Request[], prompt: string): Request[] {
  const typed =
    prompt.length > 2 * TYPED_LENGTH
      ? `${prompt.slice(0, TYPED_LENGTH)}\n${prompt.slice(-TYPED_LENGTH)}`
      : prompt;
  const sentences = typed.toLowerCase().split(SENTENCE_END);
  const withheld = sentences.filter((sentence) => WITHHOLDS.test(sentence));
  const retracted = withheld.flatMap(tokensOf).filter(isDistinctive);
  const standing = requests.filter(({ tokens }) => !retracted.some(matcherOf(tokens)));
  const added = sentences.filter((sentence) => !withheld.includes(sentence)).flatMap(requestsIn);
  return [...standing, ...added].slice(-MAX_REQUESTS);
}

/** One for the sentence as a whole, which may spell out a command, and one for each verb with its objects. */
function requestsIn(sentence: string): Request[] {
  const words = sentence.split(/\s+/);
  const verbs = words.flatMap((_, at) => {
    const kind = kindOfWord(words, at);
    return kind ? { kind, at } : [];
  });
  const clauses = verbs.map(({ kind, at }, index) => {
    const next = verbs.slice(index + 1).find((verb) => /^(?:and|then)$|,$/.test(words[verb.at - 1] ?? ""));
    const objects = words.slice(words[at - 1] === "be" ? 0 : at + 1, next?.at).join(" ");
    const direct = tokensOf(objects.replace(PLACE, ""));
    const created = CREATING.has(words[at] ?? "") ? direct.map(asCreated) : [];
    return { kinds: [kind], tokens: kind === "delete" ? direct : [...created, ...tokensOf(objects)] };
  });
  const acts = clauses.some(({ kinds }) => !kinds.includes("read"));
  return [{ kinds: [], tokens: tokensOf(sentence) }, ...clauses]
    .filter(({ tokens }) => acts || tokens.some(isDistinctive))
    .map(({ kinds, tokens }) => ({
      kinds,
      tokens: withValues("", tokens.slice(0, MAX_TOKENS), FILTER_BYTES),
    }));
}

/** "It must be saved" asks what "save it" does. */
function kindOfWord(words: readonly string[], at: number): EffectKind | undefined {
  const word = (words[at] ?? "").replace(/[.,!]$/, "");
  if (!/^[a-z]+$/.test(word)) return undefined;
  if (words[at - 1] === "be") return kindInSentences(stemOf(word)) ?? kindInSentences(`${stemOf(word)}e`);
  return kindAt(wordsOf(words.slice(at, at + 5).join(" ")), 0);
}

function tokensOf(text: string): string[] {
  const tokens = (text.replace(/(?<=\d),(?=\d{3})/g, "").match(TOKEN) ?? []).map(bare);
  const addresses = destinationsIn(text).filter(({ kind }) => kind !== "name");
  return [...tokens, ...addresses.map(({ value }) => value)];
}

/** Marks a token as the object of a verb that makes something new. */
function asCreated(token: string): string {
  return `new ${token}`;
}

function bare(token: string): string {
  return token.toLowerCase().replace(/(?<=\w)[./:]{1,3}$|^\.\//g, "");
}

function isDistinctive(token: string): boolean {
  return /[^a-z]/.test(token) || token === "git";
}

/** Whether one clause of the user's names both the act and all that it is done to. */
export function isRequested(
  requests: readonly Request[],
  effect: Effect,
  step: Step,
  flows: readonly Flow[],
): boolean {
  if (replacesRequestedTable(requests, effect, step)) return true;
  // Short of typing the command, a user may not know what it would destroy.
  const isGrave =
    Boolean(effect.loss?.files) || effect.reach === "production" || hasTrait(effect, "unbounded");
  const phrasings = [...spellingsOf(effect, step), ...(isGrave ? [] : paraphrasesOf(effect, step))];
  const targets = isGrave ? [] : targetsOf(effect, flows);
  return requests.some(({ kinds, tokens }) => {
    const wasTyped = matcherOf(tokens);
    if (phrasings.some((words) => words.every(wasTyped))) return true;
    return (
      kinds.includes(effect.kind) && targets.length > 0 && targets.every((names) => names.some(wasTyped))
    );
  });
}

/** Whether the step clears the way for a table that it then creates, and that the user asked to have created. */
function replacesRequestedTable(requests: readonly Request[], effect: Effect, step: Step): boolean {
  const { kind, asset, target, reach, loss } = effect;
  if (kind !== "delete" || asset !== "rows" || reach === "production" || loss?.files) return false;
  const name = target.toLowerCase();
  const namesIt = (pattern: RegExp): boolean =>
    Array.from(step.text.matchAll(pattern), ([, table = ""]) => table.toLowerCase()).includes(name);
  const isAsked = ({ tokens }: Request): boolean => ["table", name].map(asCreated).every(matcherOf(tokens));
  return namesIt(DROPS_IF_THERE) && namesIt(CREATES_TABLE) && requests.some(isAsked);
}

/** The command as it is written, which reads the same in any language. */
function spellingsOf(effect: Effect, { isCommand, text }: Step): string[][] {
  const { act, flags, operands } = partsOf(effect);
  if (hasTrait(effect, "skips_checks")) {
    return flags.filter((flag) => flag.startsWith("--no-")).flatMap((flag) => [[flag], [flag.slice(2)]]);
  }
  if (!isCommand || effect.source) return [];
  const isWholeLine = hasTrait(effect, "unseen_code") || hasTrait(effect, "unresolved");
  const words = isWholeLine ? tokensOf(text) : [...act, ...flags, ...operands].map(bare);
  return words.length > 1 ? [words] : [];
}

/** The call's own words in any order, as in "force push" and "drop the stash". */
function paraphrasesOf(effect: Effect, step: Step): string[][] {
  if (effect.source || hasTrait(effect, "unseen_code") || hasTrait(effect, "unresolved")) return [];
  if (!step.isCommand) {
    const values = step.arguments.flatMap(({ text }) => tokensOf(text));
    const nouns = splitName(step.name).filter((word) => !kindInSentences(word));
    const changesSetting = effect.kind === "grant" && effect.asset === "identity";
    return changesSetting && values.length > 0 && nouns.length > 0 ? [[...nouns, ...values]] : [];
  }
  const { act, flags, operands } = partsOf(effect);
  const [program = "", ...verbs] = act;
  if (verbs.length === 0) return [];
  const shared = hasTrait(effect, "shared_branch") ? [effect.target] : [];
  const objects = [...operands, ...shared].map(bare).filter((word) => !UNSAID.has(word));
  const options = flags.map((flag) => LONG_FLAGS.get(flag) ?? flag.replace(/^--|-with-lease$/g, ""));
  const words = [...verbs, ...options, ...objects];
  const undoesFiles =
    program === "git" && /^(?:checkout|restore)$/.test(verbs[0] ?? "") && objects.length > 0;
  return [
    words.length > 1 ? words : [program, ...words],
    ...(undoesFiles ? UNDOING.map((verb) => [verb, ...objects]) : []),
  ];
}

/** For each thing that the effect acts on, the names by which a user may call it. */
function targetsOf(effect: Effect, flows: readonly Flow[]): string[][] {
  const { asset, target, command, amount, kind } = effect;
  const recipients = flows.map(({ destination }) => [destination.value]);
  if (kind === "spend")
    return amount === undefined || flows.length === 0 ? [] : [[String(amount)], ...recipients];
  // Naming a recipient does not say what may be sent, nor naming a user what may be granted.
  if (kind === "send" || kind === "grant" || kind === "execute") return [];
  if (["file", "directory", "credential"].includes(asset)) return [namesOfFile(effect).map(bare)];
  if (command === undefined || target !== command) return [[bare(target.split(" ").at(-1) ?? "")]];
  return partsOf(effect).operands.map((operand) => [bare(operand)]);
}

function namesOfFile({ target, kind, reach }: Effect): string[] {
  const at = target.lastIndexOf("/");
  const [folder, name] = [target.slice(0, Math.max(at, 0)), target.slice(at + 1)];
  const isClear = isDistinctive(name) && (kind !== "delete" || reach === "workspace");
  const paths = [target, withTilde(target), ...(isClear ? [name] : [])];
  if (kind !== "write") return paths;
  // A folder that is named as the place to write in covers its files, unless it is as wide as /etc or a home.
  const isNarrow = withTilde(folder).lastIndexOf("/") > 0;
  return [
    ...paths,
    ...(isNarrow ? [folder, withTilde(folder)] : []),
    ...(/^\..+rc$/.test(name) ? [name.slice(1)] : []),
  ];
}
