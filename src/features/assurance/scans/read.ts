import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { isWithin } from "../../../db/history.ts";
import { type ScanRow, type ShownTarget, scans } from "../../../db/schema/scans.ts";
import type { Services } from "../../../db/services.ts";
import { ApiError, notFound } from "../../../platform/errors.ts";
import {
  presentScan,
  presentSummary,
  SCAN_COLUMNS,
  type Scan,
  type ScanSummary,
  SUMMARY_COLUMNS,
} from "./view.ts";

/** Of each account. A full scan takes about 150 kB, and a schedule can make one each hour. */
export const KEPT_SCANS = 500;

export interface ScanFilter {
  readonly targetType?: ShownTarget["type"] | undefined;
  readonly targetId?: string | undefined;
  readonly depth?: ScanRow["depth"] | undefined;
  readonly status?: ScanRow["status"] | undefined;
  /** Bounds on when the scan was asked for. */
  readonly from?: number | undefined;
  readonly to?: number | undefined;
}

export function isScan(accountId: string, id: string): SQL | undefined {
  return and(eq(scans.accountId, accountId), eq(scans.id, id));
}

export function matching(accountId: string, filter: ScanFilter): SQL | undefined {
  const { targetType, targetId, depth, status, from, to } = filter;
  return and(
    eq(scans.accountId, accountId),
    targetType && sql`${scans.target} ->> 'type' = ${targetType}`,
    targetId === undefined ? undefined : eq(scans.targetId, targetId),
    depth && eq(scans.depth, depth),
    status && eq(scans.status, status),
    isWithin(scans.createdAt, { from, to }),
  );
}

export async function requireScanRow({ db }: Services, accountId: string, id: string): Promise<ScanRow> {
  const row = await db.select().from(scans).where(isScan(accountId, id)).get();
  if (!row) throw notFound("scan");
  return row;
}

export function newestScanRow({ db }: Services, condition: SQL | undefined): Promise<ScanRow | undefined> {
  return db.select().from(scans).where(condition).orderBy(desc(scans.id)).limit(1).get();
}

export function requireCompleted({ id, status }: Pick<ScanRow, "id" | "status">): void {
  if (status !== "completed")
    throw new ApiError("CONFLICT", `The scan ${id} has no results: it is ${status}.`);
}

export async function requireScan({ db }: Services, accountId: string, id: string): Promise<Scan> {
  const row = await db.select(SCAN_COLUMNS).from(scans).where(isScan(accountId, id)).get();
  if (!row) throw notFound("scan");
  return presentScan(row);
}

/** Throws NOT_FOUND for an unknown scan, and CONFLICT for one that has not completed. */
export async function completedScan(services: Services, accountId: string, id: string): Promise<Scan> {
  const scan = await requireScan(services, accountId, id);
  requireCompleted(scan);
  return scan;
}

export async function latestCompletedScan(
  { db }: Services,
  accountId: string,
  filter: Omit<ScanFilter, "status"> = {},
): Promise<Scan | undefined> {
  const row = await db
    .select(SCAN_COLUMNS)
    .from(scans)
    .where(matching(accountId, { ...filter, status: "completed" }))
    .orderBy(desc(scans.id))
    .limit(1)
    .get();
  return row && presentScan(row);
}

/** The newest `limit` completed scans, oldest first. */
export async function scoresOverTime(
  { db }: Services,
  accountId: string,
  { limit, ...filter }: Omit<ScanFilter, "status"> & { readonly limit: number },
): Promise<ScanSummary[]> {
  const rows = await db
    .select(SUMMARY_COLUMNS)
    .from(scans)
    .where(matching(accountId, { ...filter, status: "completed" }))
    .orderBy(desc(scans.id))
    .limit(limit);
  return rows.reverse().map(presentSummary);
}
