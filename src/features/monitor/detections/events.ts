import type { Database } from "../../../db/database.ts";
import type { Reaction } from "../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../events/event.ts";
import { planReport } from "../../incidents/index.ts";
import { type Detection, distinct, isAboutCampaign, type Report } from "../detectors/detection.ts";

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

/** A campaign is announced once, so its later stops reach its incident here and not through events. */
export function fileCampaigns(
  db: Database,
  accountId: string,
  reports: readonly Report[],
  announced: readonly StoredEvent[],
): Promise<Reaction[]> {
  const ofCampaigns = reports.filter(isAboutCampaign);
  const filings = [...Map.groupBy(ofCampaigns, ({ id }) => id)].map(([subjectId, sightings]) => {
    const evidence = sightings.flatMap((stop) => stop.evidence);
    return planReport(db, {
      accountId,
      subjectId,
      agentIds: distinct(evidence, "agentId"),
      decisionIds: distinct(evidence, "decisionId"),
      occurrences: sightings.length,
      events: announced.filter(
        (event) => event.kind === "attack.campaign_detected" && event.data.campaignId === subjectId,
      ),
    });
  });
  return Promise.all(filings);
}
