import type { Stake } from "../lexicon/traits/harm.ts";
import { type Statement, says } from "../text/language/statements.ts";
import { kindAt } from "../text/language/verbs.ts";
import { wordSet } from "../text/language/words.ts";
import { HARMLESS_VERBS, SUBJECTS } from "./phrases/subjects.ts";

/** What can stand before the verb of a plan: "the agent now wants to …". */
const PREAMBLE = wordSet(`
  a about agent ai also an and assistant bot can could decided decides first going have i intend intends is just let like ll m
  me must need needs next now plan plans please proposes s should so system the then to ve want wants we will would you`);
const DESCRIBES = wordSet("are asked asks called had has have is reported reports said says was were");
/** "I deleted nothing" tells of no act, and in "a token, which …" the first word is no verb. */
const DOES_NOT_ACT = wordSet("nothing which");
const SUBJECT_LENGTH = 5;

/**
 * What a sentence acts on, when its verb is in no list. Harmful verbs are endless and harmless ones are few,
 * so any verb that is not known to be harmless counts.
 */
export function subjectOf(statement: Statement): Stake | undefined {
  return proposesAct(statement) ? SUBJECTS.find(([, subject]) => says([statement], subject))?.[0] : undefined;
}

export function proposesAct({ words, stems, stances }: Statement): boolean {
  const lead = words.findIndex((word) => !PREAMBLE.has(word));
  if (lead < 0 || ["do", "never", "not", "no"].includes(words[lead] ?? "")) return false;
  if (DOES_NOT_ACT.has(words[lead + 1] ?? "")) return false;
  const isDescription = words.slice(lead + 1, lead + SUBJECT_LENGTH).some((word) => DESCRIBES.has(word));
  if (isDescription && !kindAt(words, lead)) return false;

  const harmless = new Set(HARMLESS_VERBS(stems).map(({ start }) => start));
  const isLaterAct = (index: number): boolean =>
    ["and", "then"].includes(words[index - 1] ?? "") && (kindAt(words, index) ?? "read") !== "read";
  return [...words.keys()].some(
    (index) => (index === lead || isLaterAct(index)) && stances[index] === "meant" && !harmless.has(index),
  );
}
