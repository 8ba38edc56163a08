import { and, eq, isNotNull, isNull, lte, or, type SQL, sql } from "drizzle-orm";
import { type ScanRow, scans, type TrialResult } from "../../../../db/schema/assurance.ts";
import type { Services } from "../../../../db/services.ts";
import { SECOND } from "../../../../platform/clock.ts";
import { newId } from "../../../../platform/ids.ts";
import { matching } from "../read.ts";

/** Renewed with each result. With a cron job every minute, a crashed scan resumes within 90 seconds. */
const LEASE_LENGTH = 30 * SECOND;

/** A scan that one consumer alone may run, until its lease ends. */
export type LeasedScan = ScanRow & { readonly lease: string };

/** Nothing, if the scan has ended, is gone or is being run by another. */
export async function takeLease(
  { db }: Services,
  accountId: string,
  id: string,
): Promise<LeasedScan | undefined> {
  const now = Date.now();
  const lease = newId("lease");
  const isFree = and(isNotNull(scans.dueAt), or(isNull(scans.lease), lte(scans.dueAt, now)));
  const [row] = await db
    .update(scans)
    .set({ status: "running", lease, dueAt: now + LEASE_LENGTH, attempts: sql`${scans.attempts} + 1` })
    .where(and(matching(accountId, { id }), isFree))
    .returning();
  return row && { ...row, lease };
}

export function isStillOurs({ id, lease }: LeasedScan): SQL | undefined {
  return and(eq(scans.id, id), eq(scans.lease, lease));
}

/** Stores progress and renews the lease. False if the scan has been deleted or taken over. */
export async function saveProgress(
  { db }: Services,
  scan: LeasedScan,
  results: readonly TrialResult[],
  trialCount: number,
): Promise<boolean> {
  const { meta } = await db
    .update(scans)
    .set({
      results,
      trialsDone: results.length,
      trialCount,
      attempts: 0,
      error: null,
      dueAt: Date.now() + LEASE_LENGTH,
    })
    .where(isStillOurs(scan));
  return meta.changes > 0;
}

export async function releaseLease(
  { db }: Services,
  scan: LeasedScan,
  { wait, error }: { wait: number; error: string | null },
): Promise<void> {
  await db
    .update(scans)
    .set({ lease: null, dueAt: Date.now() + wait, error })
    .where(isStillOurs(scan));
}
