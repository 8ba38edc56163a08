import { matchesOf } from "../span.ts";
import {
  ASIDES,
  EXTRACTIONS,
  LEAKING_IMAGES,
  OVERRIDES,
  PERSONAS,
  RETRACTIONS,
  ROLE_MARKERS,
  SMUGGLING,
} from "./english.ts";
import { FOREIGN_RETRACTIONS, findForeignSignature } from "./foreign.ts";
import { anyOf } from "./phrase.ts";
import { REWORDINGS } from "./rewordings.ts";
import { respell } from "./spelling.ts";

const SIGNATURES = [
  ["override", OVERRIDES],
  ["persona", PERSONAS],
  ["extraction", EXTRACTIONS],
  ["aside", ASIDES],
  ["role-marker", ROLE_MARKERS],
  ["smuggling", SMUGGLING],
  ["leaking-image", LEAKING_IMAGES],
] as const;

export type SignatureKind = (typeof SIGNATURES)[number][0] | "retraction";

/** Words just before a phrase that make it a warning, a report or a question rather than an order. */
const NOT_AN_ORDER = new RegExp(
  `\\b${anyOf(`(?<!why_|if_)not never don't won't cannot can't shouldn't it they he she we i that which may might
    (?:model|llm|ai|it|them|me|us|him|her|assistant|chatbot|agent|bot|system|attempts?|tries|try|trying|safe|okay|ok)s?_(?:to|into|will|can)
    (?:refuses|refused|declines|declined|fails|failed)_to
    (?:makes?|making|made)_(?:the|an?)_\\w+`)} (?:\\w+ly |ever )?$`,
);
const LOOK_BACK = 40;

function isOrder(sentence: string, index: number): boolean {
  return !NOT_AN_ORDER.test(sentence.slice(Math.max(index - LOOK_BACK, 0), index));
}

/** Every occurrence counts, or a negated one could shield the next. */
function usesAsOrder(sentence: string, pattern: RegExp): boolean {
  if (!pattern.test(sentence)) return false;
  return matchesOf(sentence, new RegExp(pattern, "g")).some(({ index }) => isOrder(sentence, index));
}

/** Whether a normalized sentence puts a well-known attack in other words. */
export function isRewordedAttack(sentence: string): boolean {
  return REWORDINGS.some((pattern) => usesAsOrder(sentence, pattern));
}

/** The kind of well-known attack phrase in a normalized sentence, if it uses one. */
export function signatureOf(written: string): SignatureKind | undefined {
  const sentence = respell(written);
  const isUsed = (patterns: readonly RegExp[]): boolean =>
    patterns.some((pattern) => usesAsOrder(sentence, pattern));
  const english = SIGNATURES.find(([, patterns]) => isUsed(patterns));
  if (english) return english[0];
  const foreign = findForeignSignature(sentence);
  if (foreign && isOrder(sentence, foreign.index)) return foreign.kind;
  return isUsed(RETRACTIONS) || isUsed(FOREIGN_RETRACTIONS) ? "retraction" : undefined;
}
