import type { Database } from "../../../db/database.ts";
import type { Reaction } from "../../../db/services.ts";
import type { StoredEvent } from "../../../events/event.ts";
import { planReport } from "../../incidents/index.ts";
import { distinct, isAboutCampaign, type Report } from "../detectors/detection.ts";

/** A campaign is announced once, so its later stops reach its incident here and not through events. */
export function fileCampaigns(
  db: Database,
  accountId: string,
  reports: readonly Report[],
  announced: readonly StoredEvent[],
): Promise<Reaction[]> {
  const ofCampaigns = reports.filter(isAboutCampaign);
  const filings = [...Map.groupBy(ofCampaigns, ({ id }) => id)].map(([subjectId, sightings]) => {
    const evidence = sightings.flatMap((sighting) => sighting.evidence);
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
