import { newEvent, type StoredEvent } from "../../../events/event.ts";
import type { AnomalyKind } from "../../../events/kinds/detection.ts";
import { type Anomaly, distinct, type Pattern } from "../detectors/detection.ts";
import { agentInWords } from "../detectors/headlines.ts";

const DEPARTURES: Readonly<Record<AnomalyKind, string>> = {
  stop_share: "is stopped more often than usual",
  request_rate: "asks faster than usual",
  new_effect: "tried a new risky effect",
  new_host: "turned to a new host",
};

/** Raised once, with what was known at the moment of detection. */
export function eventsOf(accountId: string, detection: Anomaly | Pattern): StoredEvent[] {
  const { id, summary, evidence } = detection;
  const decisionIds = distinct(evidence, "decisionId");

  switch (detection.type) {
    case "anomaly": {
      const { kind, agentId } = detection;
      const title = `${agentInWords(agentId)} ${DEPARTURES[kind]}`;
      const data = { summary, title, anomalyId: id, kind, agentId, decisionIds };
      const detected = newEvent(accountId, "anomaly.detected", id, data);
      return kind === "request_rate"
        ? [detected, newEvent(accountId, "anomaly.spike", id, data)]
        : [detected];
    }
    case "pattern": {
      const title = detection.name && `New pattern of “${detection.name}” inputs`;
      const data = { summary, title, patternId: id, agentIds: distinct(evidence, "agentId"), decisionIds };
      return [newEvent(accountId, "zero_day.discovered", id, data)];
    }
  }
}
