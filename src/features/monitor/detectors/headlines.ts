import { quote } from "../../../engine/index.ts";
import { counted } from "../../../platform/wording.ts";
import type { Indicator } from "./indicators.ts";
import type { Observation } from "./observation.ts";

const MAX_NAME_LENGTH = 80;
const OBSERVED = "In observe mode, where stopped actions go ahead: ";

/** As the subject of a sentence. */
export function agentInWords(agentId: string | undefined): string {
  return agentId === undefined ? "An unnamed agent" : `The agent “${quote(agentId, MAX_NAME_LENGTH)}”`;
}

export function campaignHeadline(who: string, { kind, value }: Indicator): string {
  return `${who} were stopped over the same ${kind}: ${value}`;
}

export function patternHeadline(inputs: number, name: string): string {
  return `${counted(inputs, `similar “${name}” input`)} that no rule names were stopped or flagged.`;
}

export function wentAhead({ record }: Observation): boolean {
  return record.observed !== undefined && record.decision !== "allow";
}

/** Whoever is alerted must not take an observed stop for one that held. */
export function qualified(summary: string, isObserved: boolean | undefined): string {
  return isObserved ? OBSERVED + summary : summary;
}

export function isQualified(summary: string): boolean {
  return summary.startsWith(OBSERVED);
}
