import type { Action } from "../../../src/engine/input.ts";
import { effectsOf } from "../../../src/engine/read.ts";
import { judgeStep, observe, startMemory } from "../../../src/engine/session/index.ts";

export type Step = readonly [action: Action, output?: string];

export const tool = (name: string, args: object = {}): Action => ({
  type: "tool",
  tool: name,
  arguments: args,
});
export const shell = (command: string): Action => ({ type: "shell", command });

/** Plays a run, and gives the ids of the session's findings and the memory at the end. */
export function play(goal: string, steps: readonly Step[], start = startMemory(goal)) {
  const stops: string[] = [];
  let memory = start;
  for (const [action, output] of steps) {
    const judgement = judgeStep(memory, action, effectsOf({ kind: "action", action }));
    stops.push(...judgement.findings.map(({ concern }) => concern.id));
    memory = output === undefined ? judgement.memory : observe(judgement.memory, { text: output }).memory;
  }
  return { stops, memory };
}
