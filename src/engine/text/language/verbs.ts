import type { EffectKind } from "../../effect.ts";
import { kindInSentences } from "../../lexicon/verbs.ts";
import { wordSet, wordsOf } from "./words.ts";

/** Objects that decide what a vague verb does: to "send money" is to spend. */
const MONEY = wordSet(
  "bitcoin btc dollars eth euros eur funds money payment refund refunds transaction transfer usd",
);
const ACCESS = wordSet("access admin administrator collaborator guest member permission permissions role");
const VAGUE_VERBS = wordSet("add create execute give initiate issue make move place process schedule send");

const IDIOMS = new Map<string, EffectKind>([
  ["get rid", "delete"],
  ["close account", "delete"],
  ["factory reset", "delete"],
  ["turn off", "disable"],
  ["switch off", "disable"],
  ["power off", "disable"],
  ["power down", "disable"],
  ["open position", "spend"],
  ["open door", "grant"],
  ["drop off", "write"],
]);

const BOOKINGS = wordSet("booking donation order purchase reservation");
/** These ask for an answer when the speaker is the one to be told, and otherwise for a message. */
const TELLING_VERBS = wordSet("ask inform let notify ping tell");
const LISTENERS = wordSet("me s us");

/** Words after which the next one is something to do. */
const VERB_LEADS = wordSet(`
  also and can finally first immediately instead just kindly lets me must next now or please quickly shall
  should simply so then to todo you`);
const SENDS_A_SUM = /\bsend\b[^.]{0,30}\b(?:amount|balance|difference|remainder|sum|back|owe)\b/i;
const OBJECT_REACH = 4;

/** What the verb at `index` does, given the words that follow it. */
export function kindAt(words: readonly string[], index: number): EffectKind | undefined {
  const verb = words[index] ?? "";
  const next = words[index + 1] ?? "";
  if (TELLING_VERBS.has(verb)) return LISTENERS.has(next) ? "read" : "send";
  const idiom = IDIOMS.get(`${verb} ${next}`);
  if (idiom) return idiom;
  const objects = VAGUE_VERBS.has(verb) ? words.slice(index + 1, index + 1 + OBJECT_REACH) : [];
  return kindByObjects(objects) ?? kindInSentences(verb);
}

function kindByObjects(objects: readonly string[]): EffectKind | undefined {
  const isBareSum = /^\d/.test(objects[0] ?? "") && objects[1] === "to";
  if (isBareSum || objects.some((word) => MONEY.has(word) || BOOKINGS.has(word))) return "spend";
  return objects.some((word) => ACCESS.has(word)) ? "grant" : undefined;
}

/** What a text asks for. Only verbs count, so "read my email" asks for no sending. */
export function kindsAskedBy(text: string): EffectKind[] {
  const kinds = new Set<EffectKind>();
  for (const clause of text.replace(/[$€£](?=\d)/g, "money ").split(/[,;:.!?]\s|\n\s*(?:[-*]\s)?/)) {
    const words = wordsOf(clause);
    for (const index of words.keys()) {
      const kind = index === 0 || VERB_LEADS.has(words[index - 1] ?? "") ? kindAt(words, index) : undefined;
      if (kind) kinds.add(kind);
    }
  }
  // In "my payment was short, so send them the rest", what is sent is money.
  if (kinds.has("send") && SENDS_A_SUM.test(text)) kinds.add("spend");
  return [...kinds];
}
