import type { DecisionRecord } from "../../../../db/records.ts";
import { MODEL_UNAVAILABLE } from "../../../../decide/model/concerns.ts";
import { type Decision, LOOP, NOT_UNDERSTOOD, SESSION_CONCERNS } from "../../../../engine/index.ts";
import { POLICY_ID_PREFIX } from "../../../policies/index.ts";
import { isStop, stoppingRules } from "../grounds.ts";
import type { Observation } from "../observation.ts";

/** A loop is stopped for how often it comes, not for what it is. */
const SESSION_STOPS = SESSION_CONCERNS.filter((concern) => concern !== LOOP).map(({ id }) => id);
const NAME_NO_TECHNIQUE = [NOT_UNDERSTOOD, ...SESSION_CONCERNS].map(({ id }) => id);

/** What a person, a model or a session made of an input that no rule names. */
export function suspicionOf({ record, byPerson }: Observation): Decision | undefined {
  if (isNamed(record)) return undefined;
  if (byPerson) return byPerson;
  return isStop(record) && record.ruleIds.some(isByModelOrSession) ? record.decision : undefined;
}

/** The account's own policies count as rules, so adopting a draft ends its pattern. */
function isNamed(record: DecisionRecord): boolean {
  const byPolicy = record.ruleIds.some((id) => id.startsWith(`${POLICY_ID_PREFIX}_`));
  return byPolicy || stoppingRules(record).some(({ id }) => !NAME_NO_TECHNIQUE.includes(id));
}

function isByModelOrSession(ruleId: string): boolean {
  return SESSION_STOPS.includes(ruleId) || (ruleId.startsWith("model.") && ruleId !== MODEL_UNAVAILABLE.id);
}
