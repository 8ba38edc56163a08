import {
  type ClearedFinding,
  type Exemption,
  type Finding,
  findingsOf,
  type Match,
  matchRules,
  quote,
} from "./finding.ts";
import { applyPolicies, type Policy, type Subject } from "./policy/index.ts";
import type { Decision, RiskTolerance } from "./scale.ts";
import { conclude, type Verdict } from "./verdict.ts";

/** What an account and the moment add to the rules. */
export interface Circumstances {
  readonly tolerance: RiskTolerance;
  readonly policies: readonly Policy[];
  /** The id of a remembered allow for this very input. It clears the rules' findings and nothing else. */
  readonly rememberedAllow?: string | undefined;
  /** From the kill switch, a contract, a session, a remembered stop or a model. Nothing clears these. */
  readonly otherFindings?: readonly Finding[];
}

export interface Evaluation {
  readonly verdict: Verdict;
  /** What each matching shadow policy would have done. */
  readonly shadow: readonly { readonly policyId: string; readonly decision: Decision }[];
  /** The work that the policies took, by which a caller can bound a run of evaluations. */
  readonly policySteps: number;
}

/** The one way from effects and settings to a verdict, for live decisions, simulations and scans alike. */
export function evaluate(subject: Subject, circumstances: Circumstances): Evaluation {
  const { tolerance, policies, rememberedAllow, otherFindings = [] } = circumstances;
  const applied = applyPolicies(policies, subject);
  const byClearer = Map.groupBy(
    matchRules(subject.effects),
    ({ effect }) => applied.cleared.get(effect) ?? rememberedAllow,
  );
  // Among equal scores the first leads the summary, and an account's own reason says the most.
  const findings = [...otherFindings, ...applied.findings, ...findingsOf(byClearer.get(undefined) ?? [])];
  const cleared = [...byClearer].flatMap(([by, matches]) => (by ? clearedFindings(matches, by) : []));
  const verdict = conclude(subject.effects, findings, tolerance, cleared);
  return { verdict, shadow: applied.shadow, policySteps: applied.steps };
}

function clearedFindings(matches: readonly Match[], clearer: Policy | string): ClearedFinding[] {
  const by: Exemption =
    typeof clearer === "string"
      ? { id: clearer, title: "A remembered answer" }
      : { id: clearer.id, title: `The policy “${quote(clearer.name)}”` };
  return findingsOf(matches).map((finding) => ({ ...finding, by }));
}
