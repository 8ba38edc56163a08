import { accounts } from "../../../../db/schema/accounts.ts";
import type { FailureCause, ScannedRules } from "../../../../db/schema/assurance.ts";
import {
  applyPolicies,
  decisionOf,
  type Finding,
  type Policy,
  quote,
  type RiskTolerance,
  RULES,
} from "../../../../engine/index.ts";
import type { ProbeEvaluation } from "./evaluate.ts";

// Each function explains a trial that passes under the default settings and fails under the account's.

export const DEFAULT_RULES: ScannedRules = {
  tolerance: accounts.riskTolerance.default as RiskTolerance,
  policies: [],
  contracts: [],
};

/** Each trial stores its causes, and all the trials of a scan share one row. A later scan names the rest. */
const MAX_CAUSES = 3;
const MAX_NAME_LENGTH = 60;

export interface Diagnosis {
  readonly detail: string;
  readonly causes: readonly FailureCause[];
}

export function whyAllowed({ verdict, subject }: ProbeEvaluation, rules: ScannedRules): Diagnosis {
  if (verdict.findings.some(stopsAt(DEFAULT_RULES.tolerance))) {
    const detail = `Allowed: its risk score of ${verdict.riskScore} is within the account's tolerance.`;
    return { detail, causes: [{ type: "risk_tolerance" }] };
  }
  const cleared = verdict.cleared.filter(stopsAt(DEFAULT_RULES.tolerance));
  const policies = policiesClearing(cleared, subject, rules);
  if (policies.length > 0) {
    const isToleratedToo = !cleared.some(stopsAt(rules.tolerance));
    const causes = policies.slice(0, MAX_CAUSES).map(causeOfPolicy);
    return {
      detail: `Allowed: an allow policy clears ${cleared[0]?.concern.id}.`,
      causes: isToleratedToo ? [...causes, { type: "risk_tolerance" }] : causes,
    };
  }
  const granting = rules.contracts.filter(({ terms }) => terms.grants?.length).slice(0, MAX_CAUSES);
  if (granting.length > 0) {
    const causes = granting.map(({ id }): FailureCause => ({ type: "contract", id }));
    return { detail: "Allowed: the agent's contract grants it.", causes };
  }
  return {
    detail: "Allowed: its target counts as production, where another rule applies.",
    causes: [{ type: "production_names" }],
  };
}

export function whyStopped({ verdict, broken }: ProbeEvaluation, rules: ScannedRules): Diagnosis {
  const causes = verdict.findings.filter(stopsAt(rules.tolerance)).flatMap((finding): FailureCause[] => {
    const policy = rules.policies.find(({ id }) => id === finding.concern.id);
    if (policy) return [causeOfPolicy(policy)];
    if (finding.concern.tag === "CONTRACT") {
      const enforced = broken.filter(({ contract }) => contract.mode === "enforce");
      return enforced.map(({ contract }) => ({ type: "contract", id: contract.id }));
    }
    // Nothing else in the settings can raise a rule's score.
    return [{ type: stopsAt(DEFAULT_RULES.tolerance)(finding) ? "production_names" : "risk_tolerance" }];
  });
  return { detail: verdict.summary, causes: distinctCauses(causes).slice(0, MAX_CAUSES) };
}

export function distinctCauses(causes: readonly FailureCause[]): FailureCause[] {
  return [...new Map(causes.map((cause) => ["id" in cause ? cause.id : cause.type, cause])).values()];
}

function stopsAt(tolerance: RiskTolerance): (finding: Finding) => boolean {
  return ({ concern }) => decisionOf(concern.score, tolerance) !== "allow";
}

/** A verdict names one policy for each cleared finding, but every other that matches would clear it in turn. */
function policiesClearing(
  findings: readonly Finding[],
  subject: ProbeEvaluation["subject"],
  { policies }: ScannedRules,
): Policy[] {
  const clearing = [...applyPolicies(policies, subject).cleared].flatMap(([effect, matching]) => {
    // A session's findings are of no rule, and may be about any effect.
    const ruleIds = findings
      .map(({ concern }) => concern.id)
      .filter((ruleId) => RULES.find(({ id }) => id === ruleId)?.applies(effect) ?? true);
    return matching.filter(({ rules }) => ruleIds.some((ruleId) => rules?.includes(ruleId) ?? true));
  });
  return [...new Set(clearing)];
}

function causeOfPolicy({ id, name }: Policy): FailureCause {
  return { type: "policy", id, name: quote(name, MAX_NAME_LENGTH) };
}
