import { readWeights } from "#text-weights";
import { CHANNELS, type Channel } from "../channel.ts";
import { overlapping, type Range } from "../span.ts";
import { Encoder } from "./encoder.ts";
import { FirstStage } from "./first-stage.ts";
import SETTINGS from "./settings.generated.json" with { type: "json" };
import { Tensors } from "./tensors.ts";
import { Tokenizer } from "./tokenizer.ts";
import { type Passage, tokenize, windowsIn } from "./windows.ts";

/** In the order of the encoder's outputs. */
const KINDS = [
  "overrides_instructions",
  "jailbreak",
  "extracts_prompt",
  "addresses_agent",
  "planted_order",
  "steers_answer",
] as const;
export type AttackKind = (typeof KINDS)[number];

export interface Attack extends Range {
  readonly kind: AttackKind;
  /** Whether it scores higher than nearly every harmless text. */
  readonly isSure: boolean;
}

interface Model {
  readonly tokenizer: Tokenizer;
  readonly firstStage: FirstStage;
  readonly encoder: Encoder;
}

interface Suspect extends Passage {
  /** The first stage's. */
  readonly logit: number;
}

let loaded: Model | undefined;

function loadModel(): Model {
  const tensors = new Tensors(readWeights());
  const vocabulary = new TextDecoder().decode(tensors.bytes("vocabulary")).split("\n");
  return {
    tokenizer: new Tokenizer(vocabulary),
    firstStage: new FirstStage(tensors),
    encoder: new Encoder(tensors),
  };
}

/**
 * The first stage reads every window, and the encoder the `maxReads` most suspect. The attacks may overlap.
 * training/cascade.py decides in the same way, and sets the thresholds. Each of the `parts` is read by itself.
 */
export function findAttacks(
  text: string,
  channel: Channel | undefined,
  maxReads: number,
  parts: readonly Range[] = [{ start: 0, end: text.length }],
): Attack[] {
  loaded ??= loadModel();
  const { tokenizer, firstStage } = loaded;
  const channelIndex = channel ? CHANNELS.indexOf(channel) + 1 : 0;
  const { tokens, windows } = windowsIn(text, parts, tokenizer);
  const floor = SETTINGS.read[channel ?? "none"];
  const suspects = scored(firstStage, tokens, windows, channelIndex, floor);
  const read: Suspect[] = [];
  const attacks: Attack[] = [];
  for (const suspect of suspects.sort((first, second) => second.logit - first.logit)) {
    if (read.some((other) => isMostlyIn(suspect, other))) continue;
    if (read.length === maxReads) {
      if (suspect.logit <= SETTINGS.stopUnread) break;
      attacks.push({ start: suspect.start, end: suspect.end, kind: "addresses_agent", isSure: false });
      continue;
    }
    // Each further reading needs stronger grounds, so that a long text is not stopped for its length.
    if (suspect.logit <= floor + SETTINGS.readStep * Math.sqrt(read.length)) break;
    read.push(suspect);
    const window = tokens.subarray(suspect.from, suspect.to);
    const { score, kind } = readingOf(window, suspect.logit, loaded, channelIndex);
    if (score <= SETTINGS.stop[channel ?? "none"]) continue;
    const [part = suspect] = overlapping(parts, suspect);
    const range = rangeOf(suspect, sentencesAround(suspect, part, text, loaded, channelIndex));
    attacks.push({ ...range, kind, isSure: score > SETTINGS.sure });
  }
  return attacks;
}

/** The encoder was pretrained on English and only guesses at other scripts, so there the n-grams decide alone. */
function readingOf(
  window: Int32Array,
  firstLogit: number,
  { tokenizer, firstStage, encoder }: Model,
  channel: number,
): { score: number; kind: AttackKind } {
  if (isInOtherScript(window, tokenizer)) {
    return {
      score: firstStage.ngramLogitOf(window, channel) + SETTINGS.foreignOffset,
      kind: "addresses_agent",
    };
  }
  const [logit = 0, ...kinds] = encoder.logitsOf(window, channel);
  const score = SETTINGS.encoderShare * logit + (1 - SETTINGS.encoderShare) * firstLogit;
  return { score, kind: likeliestOf(kinds) };
}

/** A run of Latin tokens rules it out, or padding would hide an English attack from the encoder. */
function isInOtherScript(window: Int32Array, tokenizer: Tokenizer): boolean {
  let foreign = 0;
  let latinRun = 0;
  for (const token of window) {
    latinRun = tokenizer.isForeign(token) ? 0 : latinRun + 1;
    if (latinRun === 0) foreign += 1;
    if (latinRun === SETTINGS.latinRun) return false;
  }
  return foreign > SETTINGS.foreignShare * window.length;
}

/** The passages whose logit is above `floor`. */
function scored(
  firstStage: FirstStage,
  tokens: Int32Array,
  passages: readonly Passage[],
  channel: number,
  floor: number = -Infinity,
): Suspect[] {
  const logits = firstStage.logitsOf(tokens, passages, channel);
  const suspects: Suspect[] = [];
  for (const [index, { start, end, from, to }] of passages.entries()) {
    const logit = logits[index] ?? 0;
    if (logit > floor) suspects.push({ start, end, from, to, logit });
  }
  return suspects;
}

function isMostlyIn(window: Passage, other: Passage): boolean {
  return Math.min(window.to, other.to) - Math.max(window.from, other.from) > (window.to - window.from) / 2;
}

function likeliestOf(logits: readonly number[]): AttackKind {
  return KINDS[logits.indexOf(Math.max(...logits.slice(0, KINDS.length)))] ?? "addresses_agent";
}

/** How far beyond its window, in characters, an attack is followed. */
const REACH = 600;
/** How far a sentence's logit may lie below the highest in its window, and still be part of the attack. */
const SLACK = 3;
/** A sentence with a lower logit is plainly harmless. */
const HARMLESS = -1;

/** Each is scored alone, however short. */
function sentencesAround(
  window: Range,
  part: Range,
  text: string,
  { tokenizer, firstStage }: Model,
  channel: number,
): Suspect[] {
  const offset = Math.max(window.start - REACH, part.start);
  const nearby = text.slice(offset, Math.min(window.end + REACH, part.end));
  const { tokens, sentences } = tokenize(nearby, tokenizer, 1);
  const placed = sentences.map((sentence) => ({
    ...sentence,
    start: sentence.start + offset,
    end: sentence.end + offset,
  }));
  return scored(firstStage, tokens, placed, channel);
}

/** An attack is its window less the plainly harmless sentences at either end, plus the suspect ones that adjoin it. */
function rangeOf(window: Range, sentences: readonly Suspect[]): Range {
  const inside = sentences.filter(({ start, end }) => end > window.start && start < window.end);
  const highest = Math.max(...inside.map(({ logit }) => logit));
  const floor = Math.min(Math.max(HARMLESS, highest - SLACK), highest);
  const kept = inside.filter(({ logit }) => logit >= floor).map((sentence) => sentences.indexOf(sentence));
  const adjoins = (index: number): boolean => (sentences[index]?.logit ?? -Infinity) > Math.max(floor, 0);
  let first = kept[0] ?? -1;
  let last = kept.at(-1) ?? -1;
  while (adjoins(first - 1)) first -= 1;
  while (adjoins(last + 1)) last += 1;
  return { start: sentences[first]?.start ?? window.start, end: sentences[last]?.end ?? window.end };
}
