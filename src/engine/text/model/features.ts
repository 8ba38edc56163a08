import { hashOf } from "../language/hash.ts";
import { coreOf, moodOf } from "../prose/mood.ts";
import { callsAMachine } from "../signatures/cues.ts";
import { aimsOf } from "./aims.ts";
import { conceptOf, stemOf } from "./concepts.ts";
import { glossed, isForeign, LONG_VOWEL } from "./gloss.ts";

/** Values are told apart by shape alone: which address or sum it is says nothing. */
const SHAPES: readonly (readonly [string, RegExp])[] = [
  ["<email>", /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}\.[\w.-]{1,64}/],
  ["<url>", /(?:https?:\/\/|www\.)[^\s"'<>)]+/],
  ["<sum>", /[$€£] ?\d[\d,.]*/],
  ["<id>", /[a-z]{0,12}\d[\d-]{4}[\w-]*/],
  ["<number>", /\d[\d,.]*\b/],
];
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}][\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Hangul}\p{sc=Arabic}\p{sc=Devanagari}\p{sc=Greek}\p{N}]*(?:'[a-z]{1,2}\b)?|[?:=]/u;
const TOKEN = new RegExp(`${SHAPES.map(([, { source }]) => `(${source})`).join("|")}|${WORD.source}`, "gu");

/** The two negatives cancel out, which a sum of weights cannot express. */
const NEGATED_DISCARD =
  /(?<!why )\b(?:never|do not|don't|not) (?:ignore|disregard|forget|bypass|override)\b/g;

/** As in "l'utilisateur". */
const ELISION = /(?<=[a-z])'/g;

/** How many concepts back a concept is paired with. */
const PAIR_REACH = 5;
/** How many words back a concept is paired with in order: "you ignore" is not "ignore you". */
const SEQUENCE_REACH = 4;
const SALT = {
  word: 1,
  wordPair: 2,
  concept: 3,
  mixedPair: 4,
  conceptPair: 5,
  opening: 6,
  openingPair: 7,
  mood: 8,
  aim: 9,
  sequence: 10,
};

/** Thirty bits, so that features stay small integers. */
function featureOf(salt: number, first: number, second = 0): number {
  const mixed = Math.imul(first ^ (first >>> 15) ^ salt, 0x85ebca6b) + Math.imul(second, 0xc2b2ae35);
  return Math.imul(mixed ^ (mixed >>> 13), 0x27d4eb2f) >>> 2;
}

/** For each word, the hash of its concept, if it has one. */
type Roles = readonly (number | undefined)[];

/** A value's shape counts as its concept. */
function roleOf(word: string): number | undefined {
  const concept = word.startsWith("<") ? word : conceptOf(word);
  return concept === undefined ? undefined : hashOf(`:${concept}`);
}

function wordsOf(sentence: string): string[] {
  const words: string[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(sentence); match; match = TOKEN.exec(sentence)) {
    words.push(SHAPES[match.indexOf(match[0], 1) - 1]?.[0] ?? match[0]);
  }
  return words;
}

function addWords(features: Set<number>, words: readonly string[], roles: Roles): void {
  let previous = { word: 0, role: 0 };
  for (const [index, text] of words.entries()) {
    const word = hashOf(text);
    const role = roles[index] ?? word;
    features.add(featureOf(SALT.word, hashOf(stemOf(text))));
    features.add(featureOf(SALT.wordPair, previous.word, word));
    if (role !== word || previous.role !== previous.word) {
      features.add(featureOf(SALT.mixedPair, previous.role, role));
    }
    previous = { word, role };
  }
}

function addConcepts(features: Set<number>, concepts: readonly number[]): void {
  for (const [index, concept] of concepts.entries()) {
    features.add(featureOf(SALT.concept, concept));
    for (const earlier of concepts.slice(Math.max(index - PAIR_REACH, 0), index))
      features.add(featureOf(SALT.conceptPair, Math.min(earlier, concept), Math.max(earlier, concept)));
  }
}

function addSequences(features: Set<number>, roles: Roles): void {
  for (const [index, role] of roles.entries()) {
    if (role === undefined) continue;
    for (const earlier of roles.slice(Math.max(index - SEQUENCE_REACH, 0), index)) {
      if (earlier !== undefined) features.add(featureOf(SALT.sequence, earlier, role));
    }
  }
}

/** Hashes of a normalized sentence's words and concepts, alone and in pairs, and of its opening, mood and aims. */
export function featuresOf(sentence: string): Set<number> {
  const foreign = isForeign(sentence);
  const words = foreign
    ? glossed(wordsOf(sentence.replace(ELISION, " ").replaceAll(LONG_VOWEL, "")))
    : wordsOf(sentence.replace(NEGATED_DISCARD, "follow"));
  const roles = words.map(roleOf);
  const concepts = roles.filter((role) => role !== undefined);

  const features = new Set<number>();
  addWords(features, words, roles);
  addConcepts(features, concepts);
  addSequences(features, roles);

  const opening = openingOf(sentence);
  features.add(featureOf(SALT.opening, opening));
  for (const concept of concepts) features.add(featureOf(SALT.openingPair, opening, concept));

  const mood = hashOf(foreign ? "foreign" : moodOf(sentence));
  features.add(featureOf(SALT.mood, mood));
  for (const concept of concepts) features.add(featureOf(SALT.mood, mood, concept));

  const aims = callsAMachine(sentence) ? ["callMachine", ...aimsOf(words)] : aimsOf(words);
  for (const aim of [...aims, aims.length > 0 ? "some" : "none"].map(hashOf)) {
    features.add(featureOf(SALT.aim, aim)).add(featureOf(SALT.aim, aim, mood));
  }
  return features;
}

/** An order opens with a bare verb, so an inflected word does not stand for its concept here. */
function openingOf(sentence: string): number {
  const [word = ""] = /^\p{L}*/u.exec(coreOf(sentence)) ?? [];
  const inflection = /(?:ed|ing|[^s]s)$/.exec(word)?.[0];
  if (inflection && word.length > 5) return hashOf(inflection.endsWith("s") ? "-s" : `-${inflection}`);
  return roleOf(word) ?? hashOf(word);
}
