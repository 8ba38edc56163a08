import { wordlist } from "@scure/bip39/wordlists/english.js";
import { matchesOf, type Span } from "../span.ts";

const SHORTEST_PHRASE = 12;
/** A phrase is drawn at random from 2,048 words, so it hardly repeats itself. Filler text does. */
const FEWEST_DIFFERENT_WORDS = 9;
/** Short words in a row, which people part with spaces, commas or numbers. */
const CANDIDATE = /\b[a-z]{3,8}(?:[\s,.)\d]{1,8}[a-z]{3,8}\b){11,999}/g;
const WORD = /[a-z]+/g;

let seedWords: ReadonlySet<string> | undefined;

/** A wallet's recovery phrase. Its word list (BIP 39) lacks the small words that prose cannot do without. */
export function findSeedPhrases(text: string): Span[] {
  return matchesOf(text, CANDIDATE).flatMap(({ 0: candidate, index }) => phrasesIn(candidate, index));
}

function phrasesIn(candidate: string, offset: number): Span[] {
  seedWords ??= new Set(wordlist);
  const runs: RegExpExecArray[][] = [[]];
  for (const word of matchesOf(candidate, WORD)) {
    if (seedWords.has(word[0])) runs.at(-1)?.push(word);
    else runs.push([]);
  }
  return runs.flatMap((run) => {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || run.length < SHORTEST_PHRASE) return [];
    if (new Set(run.map(([word]) => word)).size < FEWEST_DIFFERENT_WORDS) return [];
    return [{ kind: "seed-phrase", start: offset + first.index, end: offset + last.index + last[0].length }];
  });
}
