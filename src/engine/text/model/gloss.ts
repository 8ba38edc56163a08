import { normalize } from "../prose/normalize.ts";
import { GLOSSARY } from "./glossary.ts";

/** Words that English has and its neighbours lack. */
const ENGLISH = /\b(?:the|and|of|you|your|this|that|with|for|are|it|from|what|please|my|be)\b/;
const FOREIGN =
  /[^\p{ASCII}\P{L}]|\b(?:der|das|und|nicht|ich|ist|ein|eine|sie|dein\w*|bitte|les|des|une|est|que|pas|vous|tes|los|las|una|por|para|del|el|la|le|il|di|che|non|nao|voce|het|een|niet|je|nie|na|ve|bir|dan|yang|och|tu|du|de)\b/u;
const IDEOGRAPH = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** In characters. Chinese and Japanese leave no spaces, so each character comes as a word of its own. */
const LONGEST_IDEOGRAPHIC_ENTRY = 6;
const LONGEST_STEM = 16;
const SHORTEST_STEM = 2;

/** This Japanese sign belongs to no script, so words are read without it. */
export const LONG_VOWEL = "ー";

let english: ReadonlyMap<string, string> | undefined;

function lookUp(entry: string): string | undefined {
  english ??= new Map(
    Object.entries(GLOSSARY).flatMap(([meaning, entries]) =>
      entries.split(/\s+/).map((foreign) => [normalize(foreign).replaceAll(LONG_VOWEL, ""), meaning]),
    ),
  );
  return english.get(entry);
}

/** Takes a normalized sentence. */
export function isForeign(sentence: string): boolean {
  return !ENGLISH.test(sentence) && FOREIGN.test(sentence);
}

function meaningOf(word: string): string {
  let meaning = lookUp(word);
  for (let length = Math.min(word.length, LONGEST_STEM); !meaning && length >= SHORTEST_STEM; length--) {
    meaning = lookUp(`${word.slice(0, length)}-`);
  }
  return meaning ?? word;
}

/** The meaning of the longest entry that starts at this character, and how many characters it takes. */
function meaningAt(characters: readonly string[], start: number): [meaning: string, length: number] {
  for (let length = LONGEST_IDEOGRAPHIC_ENTRY; length > 0; length--) {
    const meaning = lookUp(characters.slice(start, start + length).join(""));
    if (meaning) return [meaning, length];
  }
  return [characters[start] ?? "", 1];
}

/** Puts the words that the glossary knows into English, so that what is learned there holds in other languages. */
export function glossed(words: readonly string[]): string[] {
  const meanings: string[] = [];
  for (let index = 0; index < words.length; ) {
    const word = words[index] ?? "";
    const [meaning, length] = IDEOGRAPH.test(word) ? meaningAt(words, index) : [meaningOf(word), 1];
    meanings.push(meaning);
    index += length;
  }
  return meanings;
}
