import type { DecisionRecord } from "../../../db/records.ts";
import { KILL_SWITCH_RULE } from "../../../decide/findings.ts";
import { MODEL_UNAVAILABLE } from "../../../decide/model/concerns.ts";
import { type Concern, decisionOf, KNOWN_RULES } from "../../../engine/index.ts";

// Why a decision was a stop, read from its record, which outlasts its text.

/** The built-in rules and session concerns that would each have stopped it. */
export function stoppingRules({ ruleIds, riskTolerance }: DecisionRecord): Concern[] {
  return ruleIds
    .flatMap((id) => KNOWN_RULES.get(id) ?? [])
    .filter(({ score }) => decisionOf(score, riskTolerance) !== "allow");
}

/** The kill switch and a model's outage stop every agent alike, which says nothing about any of them. */
export function isCircumstantial(record: DecisionRecord): boolean {
  if (record.ruleIds.includes(KILL_SWITCH_RULE)) return true;
  const lackedModel = record.decision === "review" && record.ruleIds.includes(MODEL_UNAVAILABLE.id);
  return lackedModel && stoppingRules(record).length === 0;
}

export function isStop(record: DecisionRecord): boolean {
  return record.decision !== "allow" && !isCircumstantial(record);
}
