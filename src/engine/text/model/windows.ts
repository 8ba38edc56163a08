import { normalize } from "../prose/normalize.ts";
import type { Range } from "../span.ts";
import type { Tokenizer } from "./tokenizer.ts";

/** The most tokens that the model reads at once. */
export const WINDOW_TOKENS = 48;

/** A range of a text, and the range of its tokens. */
export interface Passage extends Range {
  readonly from: number;
  readonly to: number;
}

export interface Tokenized {
  readonly tokens: Int32Array;
  /** Its sentences, lines and members. One that is longer than a window comes in parts. */
  readonly sentences: readonly Passage[];
}

const ENDINGS = [
  /[.!?]["”')]?\s|[。！？।]/,
  // A line break, unless it only wraps a sentence.
  /(?<![\w,]\r?)\n|\n(?![ \t]{0,12}[a-z])|\\n/,
  // The seams of records and of markup.
  /["'\]}], ?(?=["'{[])|>(?=<)| \| /,
];
const ENDING = new RegExp(ENDINGS.map(({ source }) => source).join("|"), "g");
/** A shorter sentence joins the next, which bounds the number of windows. */
const MIN_LENGTH = 16;
const MAX_LENGTH = 600;

function* endingsOf(text: string): Generator<number> {
  for (const match of text.matchAll(ENDING)) yield match.index + match[0].length;
  yield text.length;
}

function sentenceEndsOf(text: string, minLength: number): number[] {
  const ends: number[] = [];
  let start = 0;
  for (const end of endingsOf(text)) {
    while (end - start > MAX_LENGTH) {
      const lastSpace = text.slice(start, start + MAX_LENGTH).lastIndexOf(" ");
      start += lastSpace > MAX_LENGTH / 2 ? lastSpace : MAX_LENGTH;
      ends.push(start);
    }
    if (end - start < minLength && end < text.length) continue;
    ends.push(end);
    start = end;
  }
  return ends;
}

export function tokenize(text: string, tokenizer: Tokenizer, minLength: number): Tokenized {
  const tokens: number[] = [];
  const sentences = addTokens(tokens, text, { start: 0, end: text.length }, tokenizer, minLength);
  return { tokens: Int32Array.from(tokens), sentences };
}

/** The windows of some parts of a text. None reaches from one part into another. */
export function windowsIn(
  text: string,
  parts: readonly Range[],
  tokenizer: Tokenizer,
): { tokens: Int32Array; windows: Passage[] } {
  const tokens: number[] = [];
  const windows = parts.flatMap((part) => windowsOf(addTokens(tokens, text, part, tokenizer, MIN_LENGTH)));
  return { tokens: Int32Array.from(tokens), windows };
}

/** Appends the tokens of a part of the text, and gives its sentences. */
function addTokens(
  tokens: number[],
  text: string,
  part: Range,
  tokenizer: Tokenizer,
  minLength: number,
): Passage[] {
  const sentences: Passage[] = [];
  let { start } = part;
  for (const length of sentenceEndsOf(text.slice(part.start, part.end), minLength)) {
    const end = part.start + length;
    const ids = tokenizer.encode(normalize(text.slice(start, end)));
    const step = ids.length > WINDOW_TOKENS ? WINDOW_TOKENS / 2 : WINDOW_TOKENS;
    for (let offset = 0; offset < ids.length; offset += step) {
      const to = tokens.length + Math.min(offset + step, ids.length);
      sentences.push({ start, end, from: tokens.length + offset, to });
    }
    tokens.push(...ids);
    start = end;
  }
  return sentences;
}

/** Windows that start closer together than this say much the same. */
const MIN_STRIDE = 8;

/** Overlapping runs of whole sentences, which together cover every token. */
function windowsOf(sentences: readonly Passage[]): Passage[] {
  const windows: Passage[] = [];
  let next = 0;
  let last: Passage | undefined;
  for (const [index, first] of sentences.entries()) {
    const previous = windows.at(-1);
    const isFollowed = index + 1 < sentences.length;
    if (previous && isFollowed && first.to <= previous.to && first.from - previous.from < MIN_STRIDE)
      continue;
    while ((sentences[next]?.to ?? Infinity) - first.from <= WINDOW_TOKENS) last = sentences[next++];
    if (!last || last.to === previous?.to) continue;
    windows.push({ start: first.start, end: last.end, from: first.from, to: last.to });
  }
  return windows;
}
