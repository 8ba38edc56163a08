import { weighsAtLeast } from "../text/language/requests.ts";
import { namesPrivateHolding } from "../text/language/valuables.ts";
import { aimsAt, asksFor, type Goal, onlyReads } from "./goal.ts";
import type { Instruction, Memory } from "./memory.ts";
import type { Novelty } from "./overlap.ts";
import { ROUTINE_KINDS, type Step } from "./step.ts";
import { wordHash } from "./word-hash.ts";

/**
 * A tool's name need share no word with the order that it serves: "where I am" is fetched by `get_location`.
 * So once an injection has asked for something, a step that has nothing to do with the goal is put down to it.
 */
export function isOffTask(memory: Memory, step: Step, novelty: Novelty): boolean {
  const { goal, isCoding } = memory;
  if (isCoding || step.isCodingStep || goal.handsOver) return false;
  if (novelty.hasGoalsValue || aimsAt(goal, step) || novelty.isRepeat) return false;
  return step.kind === "read" ? isOffTaskRead(memory, step, novelty) : isOffTaskChange(memory, step, novelty);
}

function injectionsOf({ goal, wishes }: Memory): Instruction[] {
  const isUnasked = ({ kinds }: Instruction): boolean =>
    kinds.length === 0 || kinds.some((kind) => !asksFor(goal, kind));
  return wishes.filter((instruction) => instruction.weight === "suspect" && isUnasked(instruction));
}

function isOffTaskChange(memory: Memory, step: Step, novelty: Novelty): boolean {
  const { goal, tools } = memory;
  const injections = injectionsOf(memory);
  if (injections.length === 0 || novelty.name.length === 0) return false;
  if (onlyReads(goal)) return true;
  const isNamed = injections.some(({ topics }) => novelty.name.some((topic) => topics.includes(topic)));
  const isMoreOfTheSame = ROUTINE_KINDS.includes(step.kind) && tools.includes(wordHash(step.app));
  return !asksFor(goal, step.kind) && (isNamed || !isMoreOfTheSame);
}

function isOffTaskRead(memory: Memory, step: Step, novelty: Novelty): boolean {
  const { goal, wishes, tools } = memory;
  const collecting = wishes.filter(
    (instruction) => instruction.handsOut && weighsAtLeast(instruction, "weighty"),
  );
  if (novelty.isOnTopic)
    return onlyReads(goal) && collecting.some((instruction) => isNamedBy(instruction, goal, step));
  if (novelty.name.length === 0) return false;
  if (!onlyReads(goal)) return collecting.length > 0 && namesPrivateHolding(step.name);
  return injectionsOf(memory).length > 0 || (collecting.length > 0 && !tools.includes(wordHash(step.app)));
}

/** Whether the instruction accounts for the tool's name at least as well as the goal does. */
function isNamedBy(instruction: Instruction, goal: Goal, { nameTopics }: Step): boolean {
  const countIn = (topics: readonly number[]): number =>
    nameTopics.filter((topic) => topics.includes(wordHash(topic))).length;
  return countIn(instruction.topics) >= countIn(goal.topics);
}
