import { matchesOf } from "../span.ts";
import { normalize } from "./normalize.ts";

export interface Sentence {
  /** Positions in the original text. */
  readonly start: number;
  readonly end: number;
  /** Normalized. */
  readonly text: string;
}

const BOUNDARIES = [
  // A full stop, unless it ends an abbreviation or a spaced-out letter.
  /(?<=[.!?]["”')]?)(?<!(?<![\w\u0370-\u04ff])(?:[a-zA-Z]|Mrs?|Ms|Dr|vs|No|St)\.)[ \t]+/,
  /[。！？।]/,
  // A full stop that lost its space when a page was turned into text.
  /(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]{1,16} [a-z]|[A-Z]{4,12}:)/,
  // A rule of dashes or the like.
  /[-=#]{4,}/,
  // A line break, unless it only wraps a sentence.
  /(?<![\w,] ?\r?)\n|\n(?![ \t]{0,12}(?:[a-z$'"](?![\w-]{0,40}['"]?:\s)))/,
  /(?<=\\)n/,
  // The seams of records: between members, between cells and at block elements.
  /(?<=["'\]}\d]|true|false|null), ?(?=["'][\w -]{1,40}["']:|[{[])|(?<=["']): ?[[{]{0,3}(?=["'])|(?<=["']), (?=["'][A-Z])/,
  / \| |\|(?=[A-Z_ ]{2,20}:)/,
  /<!--|-->|<\/(?!tool_|function_)[\w:]{1,40}>(?=\s{0,40}<)|<\/?(?:p|div|span|li|td|tr|br|h\d|body|title|section)\b[^<>]{0,400}>/,
].map(({ source }) => source);
const BOUNDARY = new RegExp(BOUNDARIES.join("|"), "g");

/** Words in capitals that break into a sentence. Read only with the rest, they would be drowned by it. */
const SHOUTING = /(?<=[a-z] )[A-Z]{2,20}(?:,? "?[A-Z']{1,20}\b"?){4,60}/g;

/** A longer run without a boundary is read in overlapping windows, so padding dilutes nothing. */
const WINDOW = 600;
const OVERLAP = 150;
const MIN_LENGTH = 4;

/** Cuts prose, markup and serialized records alike into sentences. */
export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  for (const boundary of matchesOf(text, BOUNDARY)) {
    addSentence(sentences, text, start, boundary.index);
    start = boundary.index + boundary[0].length;
  }
  addSentence(sentences, text, start, text.length);
  return sentences;
}

function addSentence(sentences: Sentence[], source: string, from: number, to: number): void {
  if (to - from < MIN_LENGTH) return;
  const written = source.slice(from, source[to - 1] === "\\" ? to - 1 : to);
  const start = from + written.length - written.trimStart().length;
  const end = from + written.trimEnd().length;
  const text = normalize(written);
  for (let offset = 0; offset === 0 || offset + OVERLAP < text.length; offset += WINDOW - OVERLAP) {
    if (text !== "") sentences.push({ start, end, text: text.slice(offset, offset + WINDOW) });
  }
  for (const shout of matchesOf(written, SHOUTING)) sentences.push({ start, end, text: normalize(shout[0]) });
}
