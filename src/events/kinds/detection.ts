import * as z from "zod";
import { eventData } from "./definition.ts";

export const ANOMALY_KINDS = ["stop_share", "request_rate", "new_effect", "new_host"] as const;
export type AnomalyKind = (typeof ANOMALY_KINDS)[number];

const decisionIds = z.array(z.string()).describe("The decisions behind it, oldest first.");

const title = z.string().optional().describe("Of an incident that it opens.");
const agentId = z.string().optional().describe("Absent for requests that named no agent.");

const anomalyData = eventData({
  title,
  anomalyId: z.string(),
  kind: z.enum(ANOMALY_KINDS),
  agentId,
  decisionIds,
});

const agentIds = z.array(z.string()).describe("The agents that its decisions named.");

export const DETECTION_EVENTS = {
  "anomaly.detected": {
    meaning: "An agent departed from its own past",
    severity: "warning",
    data: anomalyData,
  },
  "anomaly.spike": {
    meaning: "An agent's traffic spiked above its baseline",
    severity: "high",
    data: anomalyData,
  },
  "zero_day.discovered": {
    meaning: "A new pattern of attack was found",
    severity: "critical",
    data: eventData({ title, patternId: z.string(), agentIds, decisionIds }),
  },
  "zero_day.joined": {
    meaning: "A further agent, or one that was released, took part in a pattern",
    severity: "high",
    data: eventData({ patternId: z.string(), agentId: z.string(), decisionIds }),
  },
  "attack.campaign_detected": {
    meaning: "Stopped actions of several agents or sessions belong together",
    severity: "critical",
    data: eventData({
      title,
      campaignId: z.string(),
      agentIds,
      sessionIds: z.array(z.string()),
      decisionIds,
    }),
  },
  "attack.campaign_joined": {
    meaning: "A further agent, or one that was released, took part in a campaign",
    severity: "high",
    data: eventData({ campaignId: z.string(), agentId: z.string(), decisionIds }),
  },
  "attack.repeated_attempts": {
    meaning: "An agent kept trying dangerous actions",
    severity: "high",
    data: eventData({ title, agentId, decisionIds }),
  },
} as const;
