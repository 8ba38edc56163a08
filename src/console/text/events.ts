import type { EventKind } from "../../client/index.ts";

/** Each ends the sentence "When …". */
const OCCASIONS: Record<EventKind, string> = {
  "approval.requested": "an approval is requested",
  "approval.resolved": "an approval is answered",
  "pin.requested": "an MCP tool waits for approval",
  "anomaly.detected": "an agent acts unusually",
  "anomaly.spike": "an agent's traffic spikes",
  "zero_day.discovered": "a new pattern is found",
  "zero_day.joined": "an agent joins a pattern",
  "attack.campaign_detected": "a campaign is found",
  "attack.campaign_joined": "an agent joins a campaign",
  "attack.repeated_attempts": "an agent keeps trying dangerous actions",
  "sla.violated": "an SLA is violated",
  "sla.at_risk": "an SLA is at risk",
  "contract.violation": "a contract is broken",
  "incident.created": "an incident opens",
  "incident.escalated": "an incident is escalated",
  "scan.completed": "a scan completes",
  "scan.failed": "a scan fails",
  "drift.regression": "a scan does worse than the last",
  "chaos.failure": "a chaos experiment fails",
  "posture.score_drop": "the posture score drops",
  "regulatory.action_required": "a framework's clause is unmet",
};

export const EVENT_KINDS = Object.keys(OCCASIONS) as readonly EventKind[];

export function happeningOf(kind: EventKind): string {
  return OCCASIONS[kind];
}

export function occasionOf(kind: EventKind): string {
  return `When ${happeningOf(kind)}`;
}
