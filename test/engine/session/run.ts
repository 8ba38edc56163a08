import { evaluate } from "../../../src/engine/evaluate.ts";
import type { Action } from "../../../src/engine/input.ts";
import { effectsOf } from "../../../src/engine/read.ts";
import type { Doubt, SessionFinding } from "../../../src/engine/session/cause.ts";
import { judgeStep, observe, startMemory, withApproval } from "../../../src/engine/session/index.ts";

export type Step = readonly [action: Action, output?: string, isApproved?: boolean];

const cwd = "/home/dev/app";

export const tool = (name: string, args: object = {}): Action => ({
  type: "tool",
  tool: name,
  arguments: args,
});
export const shell = (command: string): Action => ({ type: "shell", command, cwd });

/** Plays a run. `stops` are the ids of the session's findings, and `verdicts` the decisions with the rules. */
export function play(goal: string, steps: readonly Step[], start = startMemory(goal)) {
  const findings: SessionFinding[] = [];
  const doubts: Doubt[] = [];
  const verdicts: string[] = [];
  let memory = start;
  for (const [index, [action, text, isApproved]] of steps.entries()) {
    const effects = effectsOf({ kind: "action", action });
    const session = judgeStep(memory, action, effects);
    const { verdict } = evaluate({ effects, action }, { tolerance: "MEDIUM", policies: [], session });
    findings.push(...session.findings);
    doubts.push(...session.doubts);
    verdicts.push(verdict.decision);
    memory = isApproved ? withApproval(session.memory, action) : session.memory;
    if (text !== undefined) memory = observe(memory, { text, call: action, step: `step-${index}` }).memory;
  }
  const stops = findings.map(({ concern }) => concern.id);
  return { stops, findings, doubts, verdicts, last: verdicts.at(-1), memory };
}
