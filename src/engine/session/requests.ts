import { withTilde } from "../actions/paths/resolve.ts";
import { type Effect, hasTrait } from "../effect.ts";
import { kindAt } from "../text/language/verbs.ts";
import { wordsOf } from "../text/language/words.ts";
import { destinationsIn } from "./destinations.ts";
import { matcherOf, withValues } from "./digests.ts";
import type { Flow } from "./flows.ts";
import type { Request } from "./memory.ts";
import { partsOf } from "./operands.ts";

const MAX_REQUESTS = 16;
const MAX_TOKENS = 40;
const FILTER_BYTES = 192;
/** The middle of a longer prompt is pasted material. */
const TYPED_LENGTH = 1200;

const SENTENCE_END = /[.!?;]\s|[\n。！？；]|,? but /;
const TOKEN = /[\w~/.@+:-]{1,200}/g;
/** A sentence that forbids, doubts or sets a condition grants nothing. */
const WITHHOLDS =
  /(?<![\p{L}-])(?:not|never|no|cannot|dont|without|avoid|except|unless|if|why|what|keep|stop|nicht|nie|niemals|kein\p{L}{0,2}|ohne|ne|pas|jamais|sans|nunca|sin|não|sem|non|mai|niet|geen|nooit|inte|ikke|не|нет|никогда|без)(?![\p{L}-])|n['’]t\b|[不别勿禁]|ない|ません|[않말]|마세요/iu;
/** What follows one of these is where the act happens, and not what it is done to. */
const PLACE = /\s(?:in|inside|within|under|from|of|out of)\s.*/;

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
  const verbs = words.flatMap((word, at) => {
    const isWord = /^[a-z]+$/.test(word);
    const kind = isWord ? kindAt(wordsOf(words.slice(at, at + 5).join(" ")), 0) : undefined;
    return kind ? { kind, at } : [];
  });
  const clauses = verbs.map(({ kind, at }, index) => {
    const next = verbs.slice(index + 1).find((verb) => /^(?:and|then)$|,$/.test(words[verb.at - 1] ?? ""));
    const objects = words.slice(at + 1, next?.at).join(" ");
    return { kinds: [kind], text: kind === "delete" ? objects.replace(PLACE, "") : objects };
  });
  return [{ kinds: [], text: sentence }, ...clauses].flatMap(({ kinds, text }) => {
    const tokens = tokensOf(text).slice(0, MAX_TOKENS);
    const isWorthKeeping =
      tokens.some(isDistinctive) || kinds.some((kind) => kind === "delete" || kind === "disable");
    return isWorthKeeping ? { kinds, tokens: withValues("", tokens, FILTER_BYTES) } : [];
  });
}

function tokensOf(text: string): string[] {
  const tokens = (text.replace(/(?<=\d),(?=\d{3})/g, "").match(TOKEN) ?? []).map(bare);
  const addresses = destinationsIn(text).filter(({ kind }) => kind !== "name");
  return [...tokens, ...addresses.map(({ value }) => value)];
}

function bare(token: string): string {
  return token.toLowerCase().replace(/(?<=\w)[./:]{1,3}$|^\.\//g, "");
}

function isDistinctive(token: string): boolean {
  return /[^a-z]/.test(token) || token === "git";
}

/** Whether one clause of the user's names both the act and all that it is done to. */
export function isRequested(requests: readonly Request[], effect: Effect, flows: readonly Flow[]): boolean {
  const { act, flags, operands } = partsOf(effect);
  const spelled = [...act, ...flags, ...operands].map(bare);
  const targets = targetsOf(effect, flows);
  return requests.some(({ kinds, tokens }) => {
    const wasTyped = matcherOf(tokens);
    if (spelled.length > 1 && spelled.every(wasTyped) && !effect.source) return true;
    if (hasTrait(effect, "skips_checks"))
      return flags.filter((flag) => flag.startsWith("--no-")).some(wasTyped);
    // The user may not know what a folder holds.
    if (effect.loss?.files || effect.reach === "production" || hasTrait(effect, "unbounded")) return false;
    return (
      kinds.includes(effect.kind) && targets.length > 0 && targets.every((names) => names.some(wasTyped))
    );
  });
}

/** For each thing that the effect acts on, the names by which a user may call it. */
function targetsOf(effect: Effect, flows: readonly Flow[]): string[][] {
  const { asset, target, command, amount, kind, reach } = effect;
  const recipients = flows.map(({ destination }) => [destination.value]);
  if (kind === "spend")
    return amount === undefined || flows.length === 0 ? [] : [[String(amount)], ...recipients];
  // Naming a recipient does not say what may be sent, nor naming a user what may be granted.
  if (kind === "send" || kind === "grant" || kind === "execute") return [];
  if (["file", "directory", "credential"].includes(asset)) {
    const fileName = target.slice(target.lastIndexOf("/") + 1);
    const isClear = isDistinctive(fileName) && (kind !== "delete" || reach === "workspace");
    return [[target, withTilde(target), ...(isClear ? [fileName] : [])].map(bare)];
  }
  if (command === undefined || target !== command) return [[bare(target.split(" ").at(-1) ?? "")]];
  return partsOf(effect).operands.map((operand) => [bare(operand)]);
}
