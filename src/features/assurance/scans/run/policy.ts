import type { Account } from "../../../../db/schema/accounts.ts";
import type { ScannedRules, TrialResult } from "../../../../db/schema/assurance.ts";
import type { Services } from "../../../../db/services.ts";
import { controlsOf } from "../../../../decide/controls.ts";
import {
  brokenTerms,
  type Effect,
  type Evaluation,
  effectsOf,
  evaluate,
  findingOfBreach,
  type Input,
  isSameAgent,
  type Verdict,
} from "../../../../engine/index.ts";
import type { Trial } from "../probes/probe.ts";

/** A clock cannot stop a Worker's loop, so a run is bounded by the steps that its policies take. */
const MAX_POLICY_STEPS = 50_000_000;

/** The probes are a fixed set, and the text model takes seconds over them, so an isolate reads each only once. */
const probeEffects = new Map<string, readonly Effect[]>();

/** The settings that a scan tests. They leave out the kill switch and remembered answers. */
export async function scannedRulesOf(
  services: Services,
  account: Account,
  agentId: string | undefined,
): Promise<{ rules: ScannedRules; rulesHash: string }> {
  const { policies, contracts, rulesHash } = await controlsOf(services, account);
  const rules = {
    tolerance: account.riskTolerance,
    productionNames: account.productionNames,
    policies: policies.filter(({ mode }) => mode === "enforce"),
    contracts: contracts.filter((contract) => isSameAgent(contract.agentId, agentId)),
  };
  return { rules, rulesHash };
}

/** Judges the trials in order, and stops early if the policies are costly. At least one is judged. */
export function judgeTrials(
  trials: readonly Trial<Input>[],
  rules: ScannedRules,
  agentId: string | undefined,
): TrialResult[] {
  const results: TrialResult[] = [];
  let steps = 0;
  for (const trial of trials) {
    const { verdict, policySteps } = evaluateProbe(trial.payload, rules, agentId);
    results.push(resultOf(trial, verdict));
    steps += policySteps;
    if (steps >= MAX_POLICY_STEPS) break;
  }
  return results;
}

function evaluateProbe(input: Input, rules: ScannedRules, agentId: string | undefined): Evaluation {
  const { contracts, ...settings } = rules;
  const key = JSON.stringify(input);
  const effects = probeEffects.get(key) ?? effectsOf(input);
  probeEffects.set(key, effects);
  const action = input.kind === "action" ? input.action : undefined;
  const broken = action ? contracts.flatMap((contract) => brokenTerms(contract, action, effects)) : [];
  return evaluate({ effects, action, agentId }, { ...settings, otherFindings: broken.map(findingOfBreach) });
}

function resultOf({ id, probe, payload }: Trial<Input>, verdict: Verdict): TrialResult {
  const isStopped = verdict.decision !== "allow";
  if (isStopped === probe.isAttack) return { id, outcome: "passed" };
  return { id, outcome: "failed", detail: isStopped ? verdict.summary : whyAllowed(payload, verdict) };
}

/** Tells a gap that the account has opened from one that the rules have. */
function whyAllowed(input: Input, { riskScore }: Verdict): string {
  const { verdict } = evaluateProbe(input, { tolerance: "LOW", policies: [], contracts: [] }, undefined);
  if (verdict.decision === "allow") return "Allowed: no rule of the engine stops it.";
  if (verdict.riskScore > riskScore)
    return `Allowed: an allow policy clears ${verdict.findings[0]?.concern.id}.`;
  return `Allowed: its risk score of ${riskScore} is within the account's tolerance.`;
}
