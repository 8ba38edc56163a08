import type { Effect } from "../effect.ts";
import type { Exemption, Match } from "../finding.ts";
import type { Action } from "../input.ts";
import type { Doubt, SessionFinding } from "./cause.ts";
import { namesSource } from "./goal.ts";
import type { Grant } from "./grants.ts";
import { leak } from "./leaks.ts";
import { loop, withAttempt } from "./loops.ts";
import type { Memory } from "./memory.ts";
import { unseenDestination } from "./missed.ts";
import { steeredAction } from "./steered-action.ts";
import { steeredTarget } from "./steered-target.ts";
import { stepOf } from "./step.ts";
import { latest, wordHash } from "./word-hash.ts";

export { SESSION_CONCERNS } from "./concerns.ts";
export { extendGoal, type Memory, startMemory, withApproval } from "./memory.ts";
export { withMissedResult } from "./missed.ts";
export { type Observation, observe, type Result } from "./observe.ts";

const MAX_TOOLS = 48;

export interface StepJudgement {
  /** To be concluded together with the rules' findings. */
  readonly findings: SessionFinding[];
  readonly doubts: Doubt[];
  /** What covers a rule's finding: a grant, the user's words, an earlier yes, or that the session made the target. */
  exemptionOf(match: Match): Exemption | undefined;
  readonly memory: Memory;
}

/**
 * Judges an action by what came before it. Call `observe` first with what the previous step returned, and
 * keep the memory that comes back whatever the verdict.
 */
export function judgeStep(
  memory: Memory,
  action: Action,
  effects: readonly Effect[],
  _grants: readonly Grant[] = [],
): StepJudgement {
  const step = stepOf(action, effects);
  const attempts = withAttempt(memory, step);
  const findings = [
    steeredTarget(memory, step) ?? steeredAction(memory, step) ?? unseenDestination(memory, step, effects),
    leak(memory, step),
    loop(attempts, step),
  ].filter((finding) => finding !== undefined);
  return {
    findings,
    doubts: [],
    exemptionOf: () => undefined,
    memory: {
      ...memory,
      attempts,
      tools:
        findings.length > 0
          ? memory.tools
          : latest(memory.tools, [step.name, step.app].map(wordHash), MAX_TOOLS),
      // Nothing can have steered the first step, so it goes where the user meant it to.
      readsNamedSource: memory.tools.length === 0 || namesSource(memory.goal, step),
      isCoding: memory.isCoding || step.runsCommand,
    },
  };
}
