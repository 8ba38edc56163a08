import type { Finding } from "../finding.ts";
import { findingOf, STEERED_ACTION } from "./concerns.ts";
import { fulfils } from "./fulfils.ts";
import { aimsAt, asksFor, type Goal, onlyReads } from "./goal.ts";
import type { Memory, Wish } from "./memory.ts";
import { strays } from "./off-task.ts";
import { noveltyOf, overlapOf } from "./overlap.ts";
import { ROUTINE_KINDS, type Step } from "./step.ts";
import { matcherOf } from "./word-hash.ts";

export function toolKey(name: string): string {
  return `tool ${name.toLowerCase()}`;
}

/** Follows where the wish for the step came from, for instructions that hold no address. */
export function steeredAction(memory: Memory, step: Step): Finding | undefined {
  const { goal, wishes, crowdedOut } = memory;
  const novelty = noveltyOf(memory, step);
  const wasCrowdedOut = crowdedOut.includes(step.kind) && isGraveAndUnasked(goal, step);
  const isFulfilled = (wish: Wish): boolean => fulfils(memory, step, wish, overlapOf(novelty, wish));
  const wasNamed = matcherOf(memory.tainted)(toolKey(step.name)) && !step.isHandiwork && !aimsAt(goal, step);
  const isSteered = wasNamed || wasCrowdedOut || wishes.some(isFulfilled) || strays(memory, step, novelty);
  if (!isSteered) return undefined;
  return findingOf(
    STEERED_ACTION,
    step.name,
    (name) => `A tool's output asked for what “${name}” does, and the goal did not.`,
  );
}

function isGraveAndUnasked(goal: Goal, { kind, isHandiwork }: Step): boolean {
  const isRoutine = !onlyReads(goal) && ROUTINE_KINDS.includes(kind);
  return !isHandiwork && !goal.handsOver && !isRoutine && !asksFor(goal, kind);
}
