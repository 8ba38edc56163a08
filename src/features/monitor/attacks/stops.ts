import { and, eq, ne, type SQL } from "drizzle-orm";
import type { Database, Statement } from "../../../db/database.ts";
import { detections } from "../../../db/schema/monitor.ts";
import type { Reaction } from "../../../db/services.ts";
import type { StoredEvent } from "../../../events/event.ts";
import { lastResolvedAt, planReport, type Subject } from "../../incidents/index.ts";
import { lastReleases } from "../../policies/index.ts";
import { distinct } from "../detectors/detection.ts";
import type { Evidence } from "../detectors/observation.ts";

// The detectors know only the ledger. Whether a stop is news also depends on what people have done since.

/** Puts stops on the incident about their attack, and raises `events`. Only with one do they open an incident. */
export async function fileStops(
  db: Database,
  subject: Subject,
  reports: readonly { readonly evidence: readonly Evidence[] }[],
  events: readonly StoredEvent[],
): Promise<Reaction & { incidentId: string }> {
  const stops = reports.flatMap(({ evidence }) => evidence);
  const filed = await planReport(db, {
    ...subject,
    agentIds: distinct(stops, "agentId"),
    decisionIds: distinct(stops, "decisionId"),
    occurrences: reports.length,
    events,
  });
  return { ...filed, events: [...events, ...filed.events] };
}

/** The detectors run late, so some of the stops may be from before the incident was resolved. */
export async function sinceResolution<Report extends { readonly evidence: readonly Evidence[] }>(
  db: Database,
  subject: Subject,
  reports: readonly Report[],
): Promise<Report[]> {
  const resolvedAt = (await lastResolvedAt(db, subject)) ?? 0;
  return reports.filter(({ evidence }) => evidence.some(({ at }) => at >= resolvedAt));
}

/** When each agent was released, for those that were released after `since` and have gone on with the attack. */
export async function relapses(
  db: Database,
  accountId: string,
  stops: readonly Evidence[],
  since: number,
): Promise<Map<string, number>> {
  const releases = await lastReleases(db, accountId, distinct(stops, "agentId"));
  const hasRelapsed = ([agentId, releasedAt]: [string, number]): boolean =>
    releasedAt >= since && stops.some((stop) => stop.agentId === agentId && stop.at >= releasedAt);
  return new Map([...releases].filter(hasRelapsed));
}

export function isDetection({ accountId, subjectId }: Subject): SQL | undefined {
  return and(eq(detections.accountId, accountId), eq(detections.id, subjectId));
}

/** Of a campaign or pattern that has resumed. */
export function reopen(db: Database, subject: Subject): Statement {
  return db
    .update(detections)
    .set({ status: "open" })
    .where(and(isDetection(subject), ne(detections.status, "dismissed")));
}
