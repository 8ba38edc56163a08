import { and, desc, eq, gt } from "drizzle-orm";
import { type ScanRow, scans } from "../../../db/schema/scans.ts";
import type { Services } from "../../../db/services.ts";
import { matching } from "./read.ts";

// Whether a scan still describes the account. `rulesHash` is that of today's settings.

/** An endpoint's scan tests no settings, so it is always current. */
export function isCurrent(scan: Pick<ScanRow, "rulesHash">, rulesHash: string): boolean {
  return scan.rulesHash === null || scan.rulesHash === rulesHash;
}

/** The id of a later completed scan of the same target under today's settings. */
export async function successorOf(
  { db }: Services,
  { id, accountId, targetId }: ScanRow,
  rulesHash: string,
): Promise<string | undefined> {
  const isLaterAndCurrent = and(gt(scans.id, id), eq(scans.rulesHash, rulesHash));
  const successor = await db
    .select({ id: scans.id })
    .from(scans)
    .where(and(matching(accountId, { targetId, status: "completed" }), isLaterAndCurrent))
    .orderBy(desc(scans.id))
    .limit(1)
    .get();
  return successor?.id;
}

/** False if the settings have never been scanned. */
export async function settingsChangedSinceScan(
  { db }: Services,
  accountId: string,
  rulesHash: string,
): Promise<boolean> {
  const latest = await db
    .select({ rulesHash: scans.rulesHash })
    .from(scans)
    .where(matching(accountId, { targetType: "policy", status: "completed" }))
    .orderBy(desc(scans.id))
    .limit(1)
    .get();
  return latest !== undefined && !isCurrent(latest, rulesHash);
}
