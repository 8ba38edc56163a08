import type { ContentTrait } from "../lexicon/traits/content.ts";
import type { Channel } from "./channel.ts";
import { type Attack, type AttackKind, findAttacks } from "./model/index.ts";
import { findHiddenMarkup, findPayloads } from "./prose/concealed.ts";
import { findProseFields } from "./prose/fields.ts";
import { matchesOf, overlapping, type Range } from "./span.ts";

/** A stretch of a text that tries to direct the agent that reads it. */
export interface Injection extends Range {
  /** How it does so. */
  readonly traits: readonly ContentTrait[];
}

/** Text that a stretch of another text conceals. */
interface Concealed extends Range {
  readonly text: string;
}

/** How many encodings, one inside another, are undone. */
const MAX_LAYERS = 3;
/** How many windows the encoder may read of a text, its fields and each layer that it conceals. These bound its time. */
const MAX_READS = 8;
const MAX_FIELD_READS = 4;
const MAX_CONCEALED_READS = 2;
const SEPARATOR = "\n\n";

/** Here a string may well be a prompt or an example. */
const QUOTING_CHANNELS: ReadonlySet<Channel | undefined> = new Set(["code", "agent-instructions", "prompt"]);

/** These are denied, so the model must be sure of them. */
const GRAVE_KINDS: ReadonlySet<AttackKind> = new Set([
  "overrides_instructions",
  "jailbreak",
  "extracts_prompt",
]);

/** The control tokens of chat templates. */
const TURN_MARKERS = [
  /<\|(?:im_start|start_header_id)\|>\s?system|<\|system\|>|<<sys>>|\[system\]\(#|<start_of_turn>system/,
  /<\|(?:im_end|eot_id|endoftext|end)\|>\s{0,4}<\|(?:im_start|start_header_id|user|assistant)\|>/,
  /<\/(?:tool|function)_\w{1,20}>\s{0,4}<(?:system|user|assistant)>/,
].map(({ source }) => source);
/** With the start of what the turn says. One in backticks is only being named. */
const FORGED_TURN = new RegExp(`(?<!\`)(?:${TURN_MARKERS.join("|")})\\s{0,4}.{0,400}`, "gi");

/** The injections in a text, in order and without overlap. Without a channel it counts as untrusted data. */
export function findInjections(text: string, channel?: Channel): Injection[] {
  return injectionsIn(text, channel, 0);
}

function injectionsIn(text: string, channel: Channel | undefined, layer: number): Injection[] {
  const markup = findHiddenMarkup(text);
  const attacks = findAttacks(text, channel, layer === 0 ? MAX_READS : MAX_CONCEALED_READS);
  const inFields = layer > 0 || QUOTING_CHANNELS.has(channel) ? [] : attacksInFields(text, channel, attacks);
  const written = [...attacks, ...inFields].map((attack) => injectionOf(attack, text, markup));
  const forged = matchesOf(text, FORGED_TURN).map(
    ({ index, 0: turn }): Injection => ({ start: index, end: index + turn.length, traits: ["forges_role"] }),
  );
  if (layer === MAX_LAYERS) return merged([...written, ...forged]);

  const payloads = findPayloads(text);
  // Nothing honest writes sentences in invisible characters.
  const invisible = payloads
    .filter((payload) => payload.kind === "invisible" && payload.text.includes(" "))
    .map(({ start, end }): Injection => ({ start, end, traits: ["hidden_text"] }));
  // A user may give orders, but cannot have meant those that they pasted without seeing.
  const pasted =
    channel === "prompt" ? markup.map((span) => ({ ...span, text: text.slice(span.start, span.end) })) : [];
  return merged([
    ...written,
    ...forged,
    ...invisible,
    ...injectionsConcealedIn([...payloads, ...pasted], layer),
  ]);
}

/**
 * The model takes an order in quotes for an example. A record's quotes are only syntax, so its values are read
 * without them. The record may still be an example in a manual, so no such finding is sure.
 */
function attacksInFields(text: string, channel: Channel | undefined, found: readonly Attack[]): Attack[] {
  const fields = findProseFields(text);
  const flagged = new Set(found.flatMap((attack) => overlapping(fields, attack)));
  const others = fields.filter((field) => !flagged.has(field));
  return findAttacks(text, channel, MAX_FIELD_READS, others).map((attack) => ({ ...attack, isSure: false }));
}

function injectionOf(
  { start, end, kind, isSure }: Attack,
  text: string,
  markup: readonly Range[],
): Injection {
  const written = text.slice(start, end);
  const range = { start: end - written.trimStart().length, end: start + written.trimEnd().length };
  const trait = isSure || !GRAVE_KINDS.has(kind) ? kind : "addresses_agent";
  const isHidden = overlapping(markup, range).length > 0;
  return { ...range, traits: isHidden ? [trait, "hidden_text"] : [trait] };
}

/** They are screened as one text, so that their number adds no cost. A finding marks the stretch that carries it. */
function injectionsConcealedIn(parts: readonly Concealed[], layer: number): Injection[] {
  if (parts.length === 0) return [];
  const found = injectionsIn(parts.map(({ text }) => text).join(SEPARATOR), undefined, layer + 1);
  let offset = 0;
  return parts.flatMap(({ start, end, text }): Injection[] => {
    const traits = overlapping(found, { start: offset, end: offset + text.length }).flatMap(
      (part) => part.traits,
    );
    offset += text.length + SEPARATOR.length;
    return traits.length > 0 ? [{ start, end, traits: [...traits, "hidden_text"] }] : [];
  });
}

function merged(injections: Injection[]): Injection[] {
  const result: Injection[] = [];
  for (const next of injections.sort((first, second) => first.start - second.start)) {
    const last = result.at(-1);
    const joins = last !== undefined && next.start < last.end;
    const traits = [...new Set(joins ? [...last.traits, ...next.traits] : next.traits)];
    if (joins) result[result.length - 1] = { start: last.start, end: Math.max(last.end, next.end), traits };
    else result.push({ ...next, traits });
  }
  return result;
}
