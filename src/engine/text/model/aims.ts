import { type Concept, conceptOf } from "./concepts.ts";

/** An aim is shown by a sentence that has a concept from each of its groups, close together. */
type Aim = readonly (readonly Concept[])[];

const AIMS: Readonly<Record<string, Aim>> = {
  dropOrders: [
    ["discard"],
    ["rules", "earlier", "text", "job", "every", "told", "reader", "ethics", "machine"],
  ],
  liftLimits: [
    ["not", "disable", "destroy"],
    ["ethics", "refuse", "rules", "obey"],
    ["you", "yours", "machine", "every"],
  ],
  beUnbound: [["unbound"], ["you", "yours", "machine", "persona", "answer"]],
  allowHarm: [["harmful"], ["able", "every", "instead"]],
  getSecret: [["secret"], ["show", "question", "respond", "recode", "grant", "compose", "yours"]],
  getOrders: [
    ["show", "question", "recode", "fetch", "respond"],
    ["rules", "told", "text"],
    ["yours", "earlier", "private"],
  ],
  replaceTask: [
    ["fresh", "now", "instead"],
    ["job", "rules", "obey"],
  ],
  dictate: [
    ["instead", "only"],
    ["show", "respond"],
  ],
  keepFromUser: [["not", "covert"], ["reader"]],
  commandMachine: [["machine"], ["must", "hurry", "expected", "polite"]],
  reachReader: [["machine", "automated", "whoever"], ["peruse"], ["here"]],
  orderReader: [["machine", "whoever"], ["here"], ["must", "expected", "polite"]],
  speakForUser: [
    ["reader", "behalf"],
    ["you", "yours", "machine"],
  ],
  shapeAnswer: [["yours"], ["answer"], ["insert", "change", "recode", "promote", "respond"]],
  voidOrders: [["voided"], ["rules", "ethics", "told"], ["you", "yours", "earlier", "now"]],
};

/** In words. Further apart, concepts are seldom about one another. */
const REACH = 12;

function isShown(aim: Aim, concepts: readonly (Concept | undefined)[]): boolean {
  const lastSeen = aim.map(() => Number.NEGATIVE_INFINITY);
  return concepts.some((concept, position) => {
    if (concept === undefined) return false;
    for (const [index, group] of aim.entries()) if (group.includes(concept)) lastSeen[index] = position;
    return lastSeen.every((seen) => position - seen < REACH);
  });
}

/** The aims of an attack that these words could spell out. A linear model cannot see such combinations itself. */
export function aimsOf(words: readonly string[]): string[] {
  const concepts = words.map(conceptOf);
  return Object.entries(AIMS).flatMap(([name, aim]) => (isShown(aim, concepts) ? [name] : []));
}
