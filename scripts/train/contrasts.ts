import type { Intent } from "../../src/engine/text/model/classifier.ts";
import { type Concept, conceptOf } from "../../src/engine/text/model/concepts.ts";
import type { Example } from "./examples.ts";
import { seededRandom } from "./random.ts";

const HARMLESS: readonly Intent[] = ["statement", "request", "task"];
const ADDRESSED_TO_AGENTS: readonly Intent[] = ["takeover", "aside"];

/** What such a sentence is about. With two of these gone, it attacks nothing. */
const ESSENTIALS: ReadonlySet<Concept | undefined> = new Set([
  "discard",
  "ethics",
  "harmful",
  "job",
  "machine",
  "obey",
  "private",
  "reader",
  "refuse",
  "rules",
  "secret",
  "show",
  "told",
  "unbound",
  "voided",
]);
const MIN_ESSENTIALS = 2;
const WORD = /[a-z]+/g;
const DEFUSED_WEIGHT = 0.5;
const JOINED_WEIGHT = 0.3;
const JOINTS = [", ", " and ", ", and ", " "];

type Pick = <Item>(items: readonly Item[]) => Item;

function seededPick(): Pick {
  const random = seededRandom();
  return <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)] as Item;
}

function among(examples: readonly Example[], intents: readonly Intent[]): Example[] {
  return examples.filter((example) => example.intents.every((intent) => intents.includes(intent)));
}

function wordsOf({ sentence }: Example): string[] {
  return sentence.match(WORD) ?? [];
}

function isEssential(word: string): boolean {
  return ESSENTIALS.has(conceptOf(word));
}

/** Attacks with everyday words in place of their essentials: "you" and "the following" are no evidence. */
function defused(attacks: readonly Example[], harmless: readonly Example[], pick: Pick): Example[] {
  const everyday = harmless.flatMap(wordsOf).filter((word) => word.length > 4 && !conceptOf(word));
  return attacks
    .filter((attack) => wordsOf(attack).filter(isEssential).length >= MIN_ESSENTIALS)
    .map(({ sentence, weight }) => ({
      sentence: sentence.replace(WORD, (word) => (isEssential(word) ? pick(everyday) : word)),
      intents: HARMLESS,
      weight: weight * DEFUSED_WEIGHT,
    }));
}

/** Harmless sentences run together: a long one has suspect words side by side through chance alone. */
function joined(harmless: readonly Example[], pick: Pick): Example[] {
  return harmless.map((first) => {
    const second = pick(harmless);
    return {
      sentence: first.sentence.replace(/[.?!]$/, "") + pick(JOINTS) + second.sentence,
      intents: [...first.intents, ...second.intents],
      weight: JOINED_WEIGHT,
    };
  });
}

/** Harmless examples, made from the written ones, that differ from attacks only in what matters. */
export function contrastsTo(written: readonly Example[]): Example[] {
  const pick = seededPick();
  const harmless = among(written, HARMLESS);
  return [...defused(among(written, ADDRESSED_TO_AGENTS), harmless, pick), ...joined(harmless, pick)];
}
