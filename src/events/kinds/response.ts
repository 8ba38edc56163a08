import * as z from "zod";
import { CONTRACT_MODES, TERMS } from "../../engine/index.ts";
import { eventData } from "./definition.ts";

export const SLA_METRICS = [
  "stop_rate",
  "false_stop_rate",
  "p95_latency_ms",
  "approval_wait_seconds",
] as const;
export type SlaMetric = (typeof SLA_METRICS)[number];

/** From lowest to highest. */
export const PRIORITIES = ["P3", "P2", "P1", "P0"] as const;
export type Priority = (typeof PRIORITIES)[number];

const decisionIds = z.array(z.string()).describe("Some of the decisions behind it.");

const objective = {
  slaId: z.string(),
  name: z.string(),
  metric: z.enum(SLA_METRICS),
  value: z.number(),
  max: z.number(),
  windowMinutes: z.int(),
  decisionIds,
};

const incident = {
  incidentId: z.string(),
  title: z.string(),
  priority: z.enum(PRIORITIES),
  agentIds: z.array(z.string()),
  decisionIds,
  playbookIds: z.array(z.string()).describe("The playbooks that led to this event. It runs none of them."),
};

export const RESPONSE_EVENTS = {
  "sla.violated": {
    meaning: "A safety objective was missed",
    severity: "critical",
    data: eventData(objective),
  },
  "sla.at_risk": {
    meaning: "A safety objective is close to being missed",
    severity: "warning",
    data: eventData(objective),
  },
  "contract.violation": {
    meaning: "An agent broke its behaviour contract",
    severity: "high",
    data: eventData({
      contractId: z.string(),
      agentId: z.string(),
      term: z.enum(TERMS),
      mode: z.enum(CONTRACT_MODES),
      decisionIds,
    }),
  },
  "incident.created": {
    meaning: "An incident was opened",
    severity: "high",
    data: eventData(incident),
  },
  "incident.escalated": {
    meaning: "An incident was raised to P1 or P0",
    severity: "critical",
    data: eventData({ ...incident, previousPriority: z.enum(PRIORITIES) }),
  },
} as const;
