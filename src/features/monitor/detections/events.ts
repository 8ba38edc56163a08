import { newEvent, type StoredEvent } from "../../../events/event.ts";
import { type Detection, distinct } from "../detectors/detection.ts";

/** Raised once, with what was known at the moment of detection. */
export function eventsOf(accountId: string, detection: Detection): StoredEvent[] {
  const { id, summary, evidence } = detection;
  const decisionIds = distinct(evidence, "decisionId");
  const agentIds = distinct(evidence, "agentId");

  switch (detection.type) {
    case "anomaly": {
      const { kind, agentId } = detection;
      const data = { summary, anomalyId: id, kind, agentId, decisionIds };
      const detected = newEvent(accountId, "anomaly.detected", id, data);
      return kind === "request_rate"
        ? [detected, newEvent(accountId, "anomaly.spike", id, data)]
        : [detected];
    }
    case "campaign": {
      const data = {
        summary,
        campaignId: id,
        agentIds,
        sessionIds: distinct(evidence, "sessionId"),
        decisionIds,
      };
      return [newEvent(accountId, "attack.campaign_detected", id, data)];
    }
    case "pattern":
      return [
        newEvent(accountId, "zero_day.discovered", id, { summary, patternId: id, agentIds, decisionIds }),
      ];
  }
}
