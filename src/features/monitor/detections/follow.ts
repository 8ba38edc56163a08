import { and, eq } from "drizzle-orm";
import { combine } from "../../../background/reactions.ts";
import { type Database, isAmong, type Statement } from "../../../db/database.ts";
import { type DecisionEntry, type Entry, isDecision, parseEntry } from "../../../db/entries.ts";
import { pagesOf } from "../../../db/history/lookups.ts";
import { hasId } from "../../../db/history/matches.ts";
import { historyOf } from "../../../db/history.ts";
import { detections } from "../../../db/schema/monitor.ts";
import type { Reaction, Services } from "../../../db/services.ts";
import { announceAnomalies } from "../attacks/anomalies.ts";
import { fileAttempts } from "../attacks/attempts.ts";
import { fileCampaigns } from "../attacks/campaigns.ts";
import { filePatterns } from "../attacks/patterns.ts";
import { applyReports, type Detection, type Report } from "../detectors/detection.ts";
import { detect } from "../detectors/index.ts";
import { judgedDecisionIds, observationsOf } from "../detectors/observation.ts";
import { loadState, saveState } from "./state.ts";

/** A page of ordinary allows costs one read, and one row written for each agent in it. */
export async function runDetectors(
  services: Services,
  accountId: string,
  entries: readonly Entry[],
): Promise<Reaction> {
  const { db } = services;
  const judged = await loadDecisions(services, accountId, judgedDecisionIds(entries));
  const observations = observationsOf(entries, judged);
  const before = await loadState(db, accountId, observations);
  const { state: after, reports, attempts } = detect(before, observations);
  const statements = [
    ...saveState(db, accountId, { before, after }, observations),
    ...(await saveReports(db, accountId, reports)),
  ];
  const filings = await Promise.all([
    announceAnomalies(db, accountId, reports),
    fileCampaigns(db, accountId, reports),
    filePatterns(db, accountId, reports),
    fileAttempts(db, accountId, attempts),
  ]);
  return combine([{ statements, events: [] }, ...filings]);
}

async function loadDecisions(
  { env }: Services,
  accountId: string,
  ids: readonly string[],
): Promise<Map<string, DecisionEntry>> {
  const found = new Map<string, DecisionEntry>();
  if (ids.length === 0) return found;
  const source = historyOf(env, accountId);
  for await (const rows of pagesOf(source, { matching: [hasId(source, ids)] })) {
    for (const entry of rows.map(parseEntry).filter(isDecision)) found.set(entry.record.id, entry);
  }
  return found;
}

/** Growth is an update, so that it never brings back what a person has deleted. */
async function saveReports(
  db: Database,
  accountId: string,
  reports: readonly Report[],
): Promise<Statement[]> {
  const isOurs = eq(detections.accountId, accountId);
  const grownIds = [...new Set(reports.filter(({ type }) => type === "growth").map(({ id }) => id))];
  const rows =
    grownIds.length > 0
      ? await db
          .select({ value: detections.value })
          .from(detections)
          .where(and(isOurs, isAmong(detections.id, grownIds)))
      : [];
  const known = rows.map(({ value }) => value as Detection);

  return applyReports(known, reports).map((value) => {
    const { id, type, evidence, detectedAt, lastSeenAt } = value;
    const columns = { value, firstSeenAt: evidence[0]?.at ?? detectedAt, lastSeenAt };
    if (known.every((earlier) => earlier.id !== id)) {
      return db
        .insert(detections)
        .values({ id, accountId, type, ...columns })
        .onConflictDoNothing();
    }
    return db
      .update(detections)
      .set(columns)
      .where(and(isOurs, eq(detections.id, id)));
  });
}
