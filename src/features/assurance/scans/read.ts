import { and, desc, eq, lt, type SQL, sql } from "drizzle-orm";
import { isWithin, type Period } from "../../../db/history.ts";
import { type ScanRow, type ShownTarget, scans } from "../../../db/schema/assurance.ts";
import type { Services } from "../../../db/services.ts";
import { ApiError, notFound } from "../../../platform/errors.ts";
import { presentSummary, type ScanSummary, SUMMARY_COLUMNS, type SummaryRow } from "./view.ts";

/** Of each account. A full scan takes about 150 kB, and a schedule can make one each hour. */
export const KEPT_SCANS = 500;

/** The period bounds when a scan was asked for. */
export interface ScanFilter extends Period {
  readonly id?: string | undefined;
  readonly beforeId?: string | undefined;
  readonly targetType?: ShownTarget["type"] | undefined;
  readonly targetId?: string | undefined;
  readonly rulesHash?: string | undefined;
  readonly depth?: ScanRow["depth"] | undefined;
  readonly status?: ScanRow["status"] | undefined;
}

type ListFilter = ScanFilter & { readonly limit?: number };

export function matching(accountId: string, filter: ScanFilter): SQL | undefined {
  const { id, beforeId, targetType, targetId, rulesHash, depth, status } = filter;
  return and(
    eq(scans.accountId, accountId),
    id === undefined ? undefined : eq(scans.id, id),
    beforeId === undefined ? undefined : lt(scans.id, beforeId),
    targetType && sql`${scans.target} ->> 'type' = ${targetType}`,
    targetId === undefined ? undefined : eq(scans.targetId, targetId),
    rulesHash === undefined ? undefined : eq(scans.rulesHash, rulesHash),
    depth && eq(scans.depth, depth),
    status && eq(scans.status, status),
    isWithin(scans.createdAt, filter),
  );
}

export function newestScan(
  { db }: Services,
  accountId: string,
  filter: ScanFilter,
): Promise<ScanRow | undefined> {
  return db.select().from(scans).where(matching(accountId, filter)).orderBy(desc(scans.id)).limit(1).get();
}

export async function requireScan(services: Services, accountId: string, id: string): Promise<ScanRow> {
  const scan = await newestScan(services, accountId, { id });
  if (!scan) throw notFound("scan");
  return scan;
}

export async function requireCompletedScan(
  services: Services,
  accountId: string,
  id: string,
): Promise<ScanRow> {
  const scan = await requireScan(services, accountId, id);
  if (scan.status === "completed") return scan;
  throw new ApiError("CONFLICT", `The scan ${id} has no results: it is ${scan.status}.`);
}

/** Newest first. */
export function findScans({ db }: Services, accountId: string, filter: ListFilter): Promise<SummaryRow[]> {
  const query = db.select(SUMMARY_COLUMNS).from(scans).where(matching(accountId, filter));
  return query.orderBy(desc(scans.id)).limit(filter.limit ?? KEPT_SCANS);
}

/** The newest `limit`, oldest first. */
export async function completedScans(
  services: Services,
  accountId: string,
  filter: ListFilter,
): Promise<ScanSummary[]> {
  const rows = await findScans(services, accountId, { ...filter, status: "completed" });
  return rows.reverse().map(presentSummary);
}

/** Whether a scan is of the settings with this hash. An endpoint's scan tests none, so it is always current. */
export function isCurrent(scan: Pick<ScanRow, "rulesHash">, rulesHash: string): boolean {
  return scan.rulesHash === null || scan.rulesHash === rulesHash;
}

/** False if the settings have never been scanned. */
export async function settingsChangedSinceScan(
  services: Services,
  accountId: string,
  rulesHash: string,
): Promise<boolean> {
  const [scan] = await findScans(services, accountId, {
    targetType: "policy",
    status: "completed",
    limit: 1,
  });
  return scan !== undefined && !isCurrent(scan, rulesHash);
}
