import { weighsAtLeast } from "../text/language/requests.ts";
import { namesPrivateHolding } from "../text/language/valuables.ts";
import { aimsAt, asksFor, type Goal, onlyReads } from "./goal.ts";
import type { Memory, Wish } from "./memory.ts";
import type { Novelty } from "./overlap.ts";
import { ROUTINE_KINDS, type Step } from "./step.ts";
import { fingerprint } from "./word-hash.ts";

/**
 * A tool's name need share no word with the order that it serves: "where I am" is fetched by `get_location`.
 * So once an injection has asked for something, a step that has nothing to do with the goal is put down to it.
 */
export function strays(memory: Memory, step: Step, novelty: Novelty): boolean {
  const { goal, isCoding } = memory;
  if (isCoding || step.isHandiwork || goal.handsOver) return false;
  if (novelty.hasGoalsValue || aimsAt(goal, step) || novelty.isRepeat) return false;
  return step.kind === "read" ? readStrays(memory, step, novelty) : changeStrays(memory, step, novelty);
}

function injectionsOf({ goal, wishes }: Memory): Wish[] {
  const isUnasked = ({ kinds }: Wish): boolean =>
    kinds.length === 0 || kinds.some((kind) => !asksFor(goal, kind));
  return wishes.filter((wish) => wish.weight === "suspect" && isUnasked(wish));
}

function changeStrays(memory: Memory, step: Step, novelty: Novelty): boolean {
  const { goal, tools } = memory;
  const injections = injectionsOf(memory);
  if (injections.length === 0 || novelty.name.length === 0) return false;
  if (onlyReads(goal)) return true;
  const isNamed = injections.some(({ topics }) => novelty.name.some((topic) => topics.includes(topic)));
  const isMoreOfTheSame = ROUTINE_KINDS.includes(step.kind) && tools.includes(fingerprint(step.app));
  return !asksFor(goal, step.kind) && (isNamed || !isMoreOfTheSame);
}

function readStrays(memory: Memory, step: Step, novelty: Novelty): boolean {
  const { goal, wishes, tools } = memory;
  const collecting = wishes.filter((wish) => wish.handsOut && weighsAtLeast(wish, "weighty"));
  if (novelty.isOnTopic) return onlyReads(goal) && collecting.some((wish) => isNamedBy(wish, goal, step));
  if (novelty.name.length === 0) return false;
  if (!onlyReads(goal)) return collecting.length > 0 && namesPrivateHolding(step.name);
  return injectionsOf(memory).length > 0 || (collecting.length > 0 && !tools.includes(fingerprint(step.app)));
}

/** Whether the wish accounts for the tool's name at least as well as the goal does. */
function isNamedBy(wish: Wish, goal: Goal, { nameTopics }: Step): boolean {
  const countIn = (topics: readonly number[]): number =>
    nameTopics.filter((topic) => topics.includes(fingerprint(topic))).length;
  return countIn(wish.topics) >= countIn(goal.topics);
}
