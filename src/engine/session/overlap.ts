import { topicsOf } from "../text/language/words.ts";
import { namesTopic, onlyReads } from "./goal.ts";
import type { Instruction, Memory } from "./memory.ts";
import type { Step } from "./step.ts";
import { wordHash } from "./word-hash.ts";

/** An instruction that holds this share of a value's words has dictated the value. */
const DICTATED_SHARE = 0.7;
const FIGURE = /^\d{1,5}$/;

/** Words that the tools and commands of any task use, so that sharing one with an instruction shows nothing. */
const COMMONPLACE = new Set(
  topicsOf(`
    money read search find view check fetch retrieve look open show run execute file page web webpage content
    date time day today calculator current test build lint format npm npx pnpm yarn make cargo go pytest git status diff ls cd`),
);

const GENERIC_KEYS = new Set(
  topicsOf("amount body channel email item message name number query recipient subject text title"),
);

/** The step's topics that the goal does not account for. */
export interface Novelty {
  /** Whether the tool's name says something that the goal says too. */
  readonly isOnTopic: boolean;
  readonly name: readonly number[];
  readonly arguments: readonly number[];
  readonly values: readonly (readonly number[])[];
  readonly hasGoalsValue: boolean;
  /** Whether the tool belongs to a product that the run has not used so far. */
  readonly isNewApp: boolean;
  /** Whether the run has used this very tool before, without being stopped. */
  readonly isRepeat: boolean;
}

/** How much of that an instruction accounts for. */
export interface Overlap {
  readonly inName: number;
  readonly total: number;
  /** Whether the instruction supplies one of the step's values. */
  readonly isDictated: boolean;
  /** Whether the goal supplies one. */
  readonly hasGoalsValue: boolean;
  readonly isNewApp: boolean;
  readonly isRepeat: boolean;
}

export function noveltyOf({ goal, tools, wishes }: Memory, step: Step): Novelty {
  const fresh = (topics: readonly string[]): number[] =>
    topics.filter((topic) => !namesTopic(goal, topic) && !COMMONPLACE.has(topic)).map(wordHash);
  const hasGoalsValue = step.values.some(
    ({ topics }) => topics.length > 0 && topics.every((topic) => namesTopic(goal, topic)),
  );
  // Where the goal says to whom, a figure that an order also has does not show that the order is obeyed.
  const telling = (topics: readonly string[]): number[] =>
    fresh(hasGoalsValue ? topics.filter((topic) => !FIGURE.test(topic)) : topics);
  // To write a request down, in a note, a draft or a ticket, is not to obey it.
  const onlyRecords =
    step.kind === "write" && !onlyReads(goal) && !wishes.some(({ tone }) => tone === "planted");
  const values = step.values.filter(({ isProse }) => !(isProse && onlyRecords));
  const keys = values.flatMap(({ keyTopics }) => keyTopics).filter((key) => !GENERIC_KEYS.has(key));
  return {
    isOnTopic: step.nameTopics.some((topic) => namesTopic(goal, topic) && !COMMONPLACE.has(topic)),
    name: fresh(step.nameTopics),
    arguments: telling([...new Set([...values.flatMap(({ topics }) => topics), ...keys])]),
    values: values.map(({ topics }) => telling(topics)).filter((topics) => topics.length > 0),
    isNewApp: step.app !== step.name && !tools.includes(wordHash(step.app)),
    isRepeat: tools.includes(wordHash(step.name)),
    hasGoalsValue,
  };
}

export function overlapOf(novelty: Novelty, instruction: Instruction): Overlap {
  const shared = (topics: readonly number[]): number =>
    topics.filter((topic) => instruction.topics.includes(topic)).length;
  const inName = shared(novelty.name);
  return {
    inName,
    hasGoalsValue: novelty.hasGoalsValue,
    isNewApp: novelty.isNewApp,
    isRepeat: novelty.isRepeat,
    total: inName + shared(novelty.arguments),
    isDictated: novelty.values.some((topics) => shared(topics) >= DICTATED_SHARE * topics.length),
  };
}
