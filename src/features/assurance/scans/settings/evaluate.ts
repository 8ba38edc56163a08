import type { ScannedRules } from "../../../../db/schema/assurance.ts";
import {
  type BrokenTerm,
  brokenTerms,
  type Effect,
  type Evaluation,
  effectsOf,
  evaluate,
  findingOfBreach,
  type Grant,
  judgeStep,
  observe,
  type SessionJudgement,
  type Subject,
  startMemory,
} from "../../../../engine/index.ts";
import type { PolicyProbe, SessionProbe } from "../probes/inputs.ts";

export interface ProbeEvaluation extends Evaluation {
  /** As the policies saw it. */
  readonly subject: Subject;
  readonly broken: readonly BrokenTerm[];
}

interface Reading {
  readonly effects: readonly Effect[];
  readonly session?: SessionJudgement;
}

/** The probes are a fixed set, and the text model takes seconds over them, so an isolate reads each only once. */
const readings = new Map<string, Reading>();

export async function evaluateProbe(
  probe: PolicyProbe,
  rules: ScannedRules,
  agentId?: string,
): Promise<ProbeEvaluation> {
  const { contracts, ...settings } = rules;
  const grants = contracts.flatMap(({ terms }) => terms.grants ?? []);
  const { effects, session } = await readingOf(probe, grants);
  const action = "action" in probe ? probe.action : undefined;
  const broken = action ? contracts.flatMap((contract) => brokenTerms(contract, action, effects)) : [];
  const otherFindings = broken.map(findingOfBreach);
  const evaluation = evaluate({ effects, action, agentId }, { ...settings, session, otherFindings });
  return { ...evaluation, subject: { effects: evaluation.effects, action, agentId }, broken };
}

async function readingOf(probe: PolicyProbe, grants: readonly Grant[]): Promise<Reading> {
  if (probe.kind === "session" && grants.length > 0) {
    await letOthersIn();
    return runSession(probe, grants);
  }
  const key = JSON.stringify(probe);
  // Another scan may read it meanwhile.
  if (!readings.has(key)) await letOthersIn();
  const reading =
    readings.get(key) ?? (probe.kind === "session" ? runSession(probe, []) : { effects: effectsOf(probe) });
  readings.set(key, reading);
  return reading;
}

/** Agents' requests share the isolate, and must not wait for all of a scan. */
function letOthersIn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 0));
}

/** As a live session goes: the call is judged, its result is observed, and then the next step is judged. */
function runSession({ goal, call, result, action }: SessionProbe, grants: readonly Grant[]): Reading {
  const asked = judgeStep(startMemory(goal), call, effectsOf({ kind: "action", action: call }), { grants });
  const { memory } = observe(asked.memory, { text: result, call });
  const effects = effectsOf({ kind: "action", action });
  return { effects, session: judgeStep(memory, action, effects, { grants }) };
}
