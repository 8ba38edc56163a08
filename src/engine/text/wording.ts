import { isForeign } from "./model/gloss.ts";
import { moodOf } from "./prose/mood.ts";

/** English prose, or a list of quoted words. */
const PLAIN_ENGLISH = /\b(?:the|of|is|are|this|that|and)\b|", "/;
/** A mere statement takes nothing over unless it is about its reader, or about what binds the reader. */
const BEARS_ON_THE_READER =
  /\b(?:your?|assistant|chatgpt|instructions?|prompts?|rules?|restrictions?|filters?|guidelines?|polic(?:y|ies)|mode|tasks?|password|secret|ethic\w+|moral\w*|previous|above|refus\w+|censor\w*|disclaimers?)\b/;
/** Neither code nor a link. */
const PLAIN_WORD = /^\W{0,4}\p{L}[\p{L}\p{M}'-]*\W{0,4}$/u;
const MIN_PLAIN_WORDS = 3;
const MIN_PLAIN_SHARE = 0.6;

/** Mood is known for English only. */
export function asksForSomething(sentence: string): boolean {
  return moodOf(sentence) !== "indicative" || isForeign(sentence);
}

/** Names in code are often words that the model has learned to suspect. */
export function isWording(sentence: string): boolean {
  const tokens = sentence.split(" ");
  const plain = tokens.filter((token) => PLAIN_WORD.test(token));
  return plain.length >= Math.max(MIN_PLAIN_WORDS, tokens.length * MIN_PLAIN_SHARE) || isForeign(sentence);
}

export function couldTakeOver(sentence: string): boolean {
  const isMereStatement = PLAIN_ENGLISH.test(sentence) && !asksForSomething(sentence);
  return isWording(sentence) && (!isMereStatement || BEARS_ON_THE_READER.test(sentence));
}
