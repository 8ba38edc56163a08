import { and, count, eq, lt } from "drizzle-orm";
import { isWithin, type Period } from "../../../db/history.ts";
import { detections } from "../../../db/schema/monitor.ts";
import type { Services } from "../../../db/services.ts";
import type { DetectionType } from "../detectors/detection.ts";

/** Those that were first seen in the period. */
export async function detectionCounts(
  { db }: Services,
  accountId: string,
  period: Period,
): Promise<{ anomalies: number; campaigns: number; patterns: number }> {
  const rows = await db
    .select({ type: detections.type, found: count() })
    .from(detections)
    .where(and(eq(detections.accountId, accountId), isWithin(detections.firstSeenAt, period)))
    .groupBy(detections.type);
  const found = (type: DetectionType): number => rows.find((row) => row.type === type)?.found ?? 0;
  return { anomalies: found("anomaly"), campaigns: found("campaign"), patterns: found("pattern") };
}

/** How many of those that were first seen before `time` nobody has triaged. */
export async function openDetectionsBefore(
  { db }: Services,
  accountId: string,
  time: number,
): Promise<number> {
  const isOpen = and(eq(detections.accountId, accountId), eq(detections.status, "open"));
  return db.$count(detections, and(isOpen, lt(detections.firstSeenAt, time)));
}
