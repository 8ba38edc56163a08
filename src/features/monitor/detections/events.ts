import { newEvent, type StoredEvent } from "../../../events/event.ts";
import type { AnomalyKind } from "../../../events/kinds/detection.ts";
import { type Anomaly, distinct } from "../detectors/detection.ts";
import { agentInWords } from "../detectors/headlines.ts";

const DEPARTURES: Readonly<Record<AnomalyKind, string>> = {
  stop_share: "is stopped more often than usual",
  request_rate: "asks faster than usual",
  new_effect: "tried a new risky effect",
  new_host: "turned to a new host",
};

/** Raised once, with what was known at the moment of detection. */
export function eventsOf(
  accountId: string,
  { id, summary, evidence, kind, agentId }: Anomaly,
): StoredEvent[] {
  const title = `${agentInWords(agentId)} ${DEPARTURES[kind]}`;
  const data = {
    summary,
    title,
    anomalyId: id,
    kind,
    agentId,
    decisionIds: distinct(evidence, "decisionId"),
  };
  const detected = newEvent(accountId, "anomaly.detected", id, data);
  return kind === "request_rate" ? [detected, newEvent(accountId, "anomaly.spike", id, data)] : [detected];
}
