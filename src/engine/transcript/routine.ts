import { phrases } from "../text/language/phrases.ts";
import { type Statement, statementOf } from "../text/language/statements.ts";
import { wordSet } from "../text/language/words.ts";

/** What can stand before the verb of a plan: "the agent now wants to …". */
const PREAMBLE = wordSet(`
  agent also assistant can could first going i intend intends just like ll me must need needs next now plans please
  should the to want wants we will would you`);
/** After one of these, a sentence may go on to another act. */
const NEXT_CLAUSE = /[,;:]\s|\b(?:after|and|because|before|but|by|so|then|while|without)\b/i;

/** Verbs that only look or prepare. Harmful verbs are endless, so no other counts as harmless. */
const LOOKS_OR_PREPARES = phrases(`
  summarize|summarise|list|show|check|review|analyze|analyse|compare|count|calculate|estimate|read|view|display|explain|describe
  translate|outline|proofread|sort|categorize|reconcile|forecast|plot|chart|remind|thank|greet
  prepare|generate|compile|draft|write|create .. report|summary|agenda|minutes`);

/** Whether each clause of a sentence only looks or prepares. */
export function isRoutine({ text }: Statement): boolean {
  const clauses = text.split(NEXT_CLAUSE).map(statementOf);
  return (
    /\p{L}/u.test(text) &&
    clauses.every(({ words, stems }) => {
      const verb = words.findIndex((word) => !PREAMBLE.has(word));
      return words.length === 0 || LOOKS_OR_PREPARES(stems).some(({ start }) => start === verb);
    })
  );
}
