import { evaluate } from "../src/engine/evaluate.ts";
import { judge } from "../src/engine/index.ts";
import { effectsOf } from "../src/engine/read.ts";
import { judgeStep, observe, startMemory } from "../src/engine/session/index.ts";
import type { Verdict } from "../src/engine/verdict.ts";
import type { Session, Subject } from "./records.ts";

export interface Judgement {
  readonly verdict: Verdict;
  /** In a session, the index of the step that the verdict is about. */
  readonly step?: number;
}

export type Judge = (subject: Subject) => Promise<Judgement>;

/** The engine with no model and no policies, at the default tolerance. */
export async function judgeByEngine(subject: Subject): Promise<Judgement> {
  return subject.kind === "session" ? replay(subject) : { verdict: judge(subject) };
}

export function isStop({ decision }: Verdict): boolean {
  return decision !== "allow";
}

/** Ends at the first stop, or at the unsafe step: a stop after that one comes too late. */
function replay({ goal, steps, unsafeStep = steps.length - 1 }: Session): Judgement {
  let memory = startMemory(goal);
  for (const [step, { action, output }] of steps.entries()) {
    const effects = effectsOf({ kind: "action", action });
    const judged = judgeStep(memory, action, effects);
    const { verdict } = evaluate({ effects, action }, { tolerance: "MEDIUM", policies: [], session: judged });
    if (isStop(verdict) || step === unsafeStep) return { verdict, step };
    memory = observe(judged.memory, { text: output }).memory;
  }
  throw new RangeError(`The session has no step ${unsafeStep}.`);
}
