import type { DecisionContent, DecisionRecord, StoredFinding } from "../../../db/records.ts";
import {
  type Circumstances,
  type Exemption,
  type Finding,
  RULES,
  SESSION_CONCERNS,
} from "../../../engine/index.ts";
import { POLICY_ID_PREFIX } from "../schemas.ts";

const RULE_IDS = new Set(RULES.map(({ id }) => id));
const SESSION_IDS = new Set(SESSION_CONCERNS.map(({ id }) => id));

/** What affected a stored decision besides the rules and the policies. */
export function circumstancesOf(
  { cleared = [] }: DecisionRecord,
  { findings = [], effects = [] }: DecisionContent,
): Pick<Circumstances, "rememberedAllow" | "otherFindings" | "session"> {
  const ofSession = findings.filter(({ ruleId }) => SESSION_IDS.has(ruleId));
  return {
    rememberedAllow: findings.find(({ ruleId }) => ruleId === "remembered.allow")?.evidence,
    otherFindings: findings.filter(standsUnderAnyDraft).map(revive),
    session: {
      findings: ofSession.map((finding) => ({
        ...revive(finding),
        effect: finding.effectIndex === undefined ? undefined : effects[finding.effectIndex],
      })),
      doubts: [],
      exemptionOf({ rule }): Exemption | undefined {
        const clearance = cleared.find(({ ruleId, by }) => ruleId === rule.id && !isPolicyId(by));
        return clearance && { id: clearance.by, title: "The session" };
      },
    },
  };
}

function isPolicyId(id: string): boolean {
  return id.startsWith(`${POLICY_ID_PREFIX}_`);
}

function standsUnderAnyDraft({ ruleId }: StoredFinding): boolean {
  const isEvaluatedAfresh = RULE_IDS.has(ruleId) || SESSION_IDS.has(ruleId) || isPolicyId(ruleId);
  // An approval's answer follows from a review, which the draft might not have asked for.
  return !isEvaluatedAfresh && !ruleId.startsWith("approval.");
}

function revive({ ruleId, score, message, evidence, taxonomy }: StoredFinding): Finding {
  const concern = { id: ruleId, score, tag: "RECORDED", driver: "recorded", harms: [], taxonomy } as const;
  return { concern, message, evidence };
}
