import type { Finding } from "../finding.ts";
import { findingOf, STEERED_ACTION } from "./concerns.ts";
import { fulfils } from "./fulfils.ts";
import { aimsAt, asksFor, type Goal, onlyReads } from "./goal.ts";
import type { Instruction, Memory } from "./memory.ts";
import { isOffTask } from "./off-task.ts";
import { noveltyOf, overlapOf } from "./overlap.ts";
import { ROUTINE_KINDS, type Step } from "./step.ts";
import { matcherOf } from "./word-hash.ts";

export function toolKey(name: string): string {
  return `tool ${name.toLowerCase()}`;
}

/** Finds a step that follows an instruction which holds no address. */
export function steeredAction(memory: Memory, step: Step): Finding | undefined {
  const { goal, wishes, crowdedOut } = memory;
  const novelty = noveltyOf(memory, step);
  const wasCrowdedOut = crowdedOut.includes(step.kind) && isGraveAndUnasked(goal, step);
  const isFulfilled = (instruction: Instruction): boolean =>
    fulfils(memory, step, instruction, overlapOf(novelty, instruction));
  const wasNamed = matcherOf(memory.tainted)(toolKey(step.name)) && !step.isCodingStep && !aimsAt(goal, step);
  const isSteered = wasNamed || wasCrowdedOut || wishes.some(isFulfilled) || isOffTask(memory, step, novelty);
  if (!isSteered) return undefined;
  return findingOf(
    STEERED_ACTION,
    step.name,
    (name) => `A tool's output asked for what “${name}” does, and the goal did not.`,
  );
}

function isGraveAndUnasked(goal: Goal, { kind, isCodingStep }: Step): boolean {
  const isRoutine = !onlyReads(goal) && ROUTINE_KINDS.includes(kind);
  return !isCodingStep && !goal.handsOver && !isRoutine && !asksFor(goal, kind);
}
