import { MASK_OPENING } from "../secrets/values.ts";
import { matchesOf, type Span } from "../span.ts";

/** A secret apart from any place in a text. */
export interface Secret {
  readonly kind: string;
  readonly value: string;
}

export interface Occurrence extends Span {
  readonly secret: Secret;
}

/** Quoting differs at each level of nesting, so values are compared without it. */
const QUOTING = /["'\\]/g;
const LABEL = new RegExp(`\\${MASK_OPENING}[a-z-]{1,32}(?: \\w{1,4})?\\]`, "g");
const ALPHANUMERIC = /[a-z\d]/;
/** Values are looked up by this many of their first characters, or else by all of them. */
const PREFIX_LENGTHS = [8, 4, 2];
/** A shorter value counts only as a word of its own. */
const MIN_EMBEDDED_LENGTH = 8;
/** Bounds the work at one position. Values that begin alike are rare, unless someone makes them so. */
const MAX_ALIKE = 32;
const MAX_COMPARED_LENGTH = 64;

interface Spelling {
  readonly text: string;
  readonly secret: Secret;
}

/** Finds given values in any text: quoted, escaped, URL-encoded, in another letter case, or cut short. */
export class KnownValues {
  readonly #byPrefix = new Map<string, Spelling[]>();
  readonly #firstCharacters = new Set<string>();

  constructor(secrets: Iterable<Secret>) {
    for (const secret of secrets) {
      const { value } = secret;
      const spellings = [value, encodeURIComponent(value.toWellFormed()), JSON.stringify(value)];
      for (const text of new Set(spellings.map(folded))) this.#add({ text, secret });
    }
  }

  #add(spelling: Spelling): void {
    const length = PREFIX_LENGTHS.find((each) => each <= spelling.text.length);
    if (length === undefined) return;
    const prefix = spelling.text.slice(0, length);
    const alike = this.#byPrefix.get(prefix) ?? [];
    if (alike.length < MAX_ALIKE && !alike.some(({ text }) => text === spelling.text)) alike.push(spelling);
    this.#byPrefix.set(prefix, alike);
    this.#firstCharacters.add(prefix.charAt(0));
  }

  find(original: string): Occurrence[] {
    if (this.#byPrefix.size === 0) return [];
    const text = folded(original.replace(LABEL, (label) => "\0".repeat(label.length)));
    const found: Occurrence[] = [];
    for (let start = 0; start < text.length; start += 1) {
      const occurrence = this.#firstCharacters.has(text.charAt(start)) && this.#longestAt(text, start);
      if (!occurrence) continue;
      found.push(occurrence);
      start = occurrence.end - 1;
    }
    return found.length > 0 ? unfolded(found, original) : found;
  }

  #longestAt(text: string, start: number): Occurrence | undefined {
    let longest: Occurrence | undefined;
    for (const prefixLength of PREFIX_LENGTHS) {
      for (const { text: value, secret } of this.#byPrefix.get(text.slice(start, start + prefixLength)) ??
        []) {
        const end = start + matchedLength(text, start, value);
        if (end > (longest?.end ?? start)) longest = { kind: secret.kind, start, end, secret };
      }
    }
    return longest;
  }
}

/** How much of the value stands at this position, or 0 if that is too little to count. */
function matchedLength(text: string, start: number, value: string): number {
  let length = 0;
  while (length < value.length && text[start + length] === value[length]) length += 1;
  const next = text.charAt(start + length);
  if (length < value.length) return next === "…" || next === "" || length >= MAX_COMPARED_LENGTH ? length : 0;
  if (length >= MIN_EMBEDDED_LENGTH) return length;
  const followsFlag = text.charAt(start - 2) === "-";
  const beginsWord = followsFlag || !ALPHANUMERIC.test(text.charAt(start - 1));
  return beginsWord && !ALPHANUMERIC.test(next) ? length : 0;
}

/** Only ASCII changes case: other letters could change the text's length. */
function folded(text: string): string {
  return text.replace(QUOTING, "").replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** Moves positions in the folded text to where they are in the original. */
function unfolded(occurrences: readonly Occurrence[], original: string): Occurrence[] {
  const dropped = matchesOf(original, QUOTING);
  let count = 0;
  const positionOf = (position: number): number => {
    while ((dropped[count]?.index ?? Number.POSITIVE_INFINITY) <= position + count) count += 1;
    return position + count;
  };
  return occurrences.map((each) => ({
    ...each,
    start: positionOf(each.start),
    end: positionOf(each.end - 1) + 1,
  }));
}
