import type { DecisionContent, StoredFinding } from "../../../db/records.ts";
import { type Circumstances, type Finding, RULES } from "../../../engine/index.ts";
import { POLICY_ID_PREFIX } from "../schemas.ts";

const RULE_IDS = new Set(RULES.map(({ id }) => id));

/** What affected a stored decision besides the rules and the policies. No draft changes it. */
export function circumstancesOf({
  findings = [],
}: DecisionContent): Pick<Circumstances, "rememberedAllow" | "otherFindings"> {
  return {
    rememberedAllow: findings.find(({ ruleId }) => ruleId === "remembered.allow")?.evidence,
    otherFindings: findings.filter(standsUnderAnyDraft).map(revive),
  };
}

function standsUnderAnyDraft({ ruleId }: StoredFinding): boolean {
  const isEvaluatedAfresh = RULE_IDS.has(ruleId) || ruleId.startsWith(`${POLICY_ID_PREFIX}_`);
  // An approval's answer follows from a review, which the draft might not have asked for.
  return !isEvaluatedAfresh && !ruleId.startsWith("approval.");
}

function revive({ ruleId, score, message, evidence, taxonomy }: StoredFinding): Finding {
  const concern = { id: ruleId, score, tag: "RECORDED", driver: "recorded", harms: [], taxonomy } as const;
  return { concern, message, evidence };
}
