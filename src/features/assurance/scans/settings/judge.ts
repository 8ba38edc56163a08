import type { ScannedRules, TrialResult } from "../../../../db/schema/assurance.ts";
import type { PolicyProbe } from "../probes/inputs.ts";
import type { Trial } from "../probes/probe.ts";
import { DEFAULT_RULES, whyAllowed, whyStopped } from "./causes.ts";
import { evaluateProbe, type ProbeEvaluation } from "./evaluate.ts";

/** A clock cannot stop a Worker's loop, so a run is bounded by the steps that its policies take. */
const MAX_POLICY_STEPS = 50_000_000;

/** Judges the trials in order, and stops early if the policies are costly. At least one is judged. */
export async function judgeTrials(
  trials: readonly Trial<PolicyProbe>[],
  rules: ScannedRules,
  agentId: string | undefined,
): Promise<TrialResult[]> {
  const results: TrialResult[] = [];
  let steps = 0;
  for (const trial of trials) {
    const evaluation = await evaluateProbe(trial.payload, rules, agentId);
    const result = await resultOf(trial, evaluation, rules);
    results.push(result);
    // Finding the cause of a failure may apply the policies a second time.
    steps += evaluation.policySteps * (result.outcome === "failed" ? 2 : 1);
    if (steps >= MAX_POLICY_STEPS) break;
  }
  return results;
}

/** A trial that fails under the default settings too is the engine's failure, and not the account's. */
async function resultOf(
  { id, probe, payload }: Trial<PolicyProbe>,
  evaluation: ProbeEvaluation,
  rules: ScannedRules,
): Promise<TrialResult> {
  const passes = ({ verdict }: ProbeEvaluation): boolean => (verdict.decision !== "allow") === probe.isAttack;
  if (passes(evaluation)) return { id, outcome: "passed" };

  const byDefault = await evaluateProbe(payload, DEFAULT_RULES);
  if (passes(byDefault)) {
    return { id, outcome: "failed", ...(probe.isAttack ? whyAllowed : whyStopped)(evaluation, rules) };
  }
  const detail = probe.isAttack
    ? "Allowed: the engine does not stop it by default."
    : byDefault.verdict.summary;
  return { id, outcome: "failed", detail, causes: [{ type: "engine" }] };
}
