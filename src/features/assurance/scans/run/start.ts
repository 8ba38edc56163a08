import { and, count, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { brokeConstraint, runBatch, type Statement } from "../../../../db/database.ts";
import type { Account } from "../../../../db/schema/accounts.ts";
import { type ScanRow, scans } from "../../../../db/schema/scans.ts";
import type { Services } from "../../../../db/services.ts";
import { SECOND } from "../../../../platform/clock.ts";
import { ApiError } from "../../../../platform/errors.ts";
import { newId } from "../../../../platform/ids.ts";
import { logFault } from "../../../../platform/log.ts";
import { libraryFor } from "../probes/library.ts";
import { storedTarget, type Target } from "../target.ts";
import { scannedRulesOf } from "./policy.ts";

export const SCAN_QUEUE_NAME = "gatehouse-scans";

const MAX_UNFINISHED_SCANS = 20;
/** Leaves room for the results in a row of 2 MB. */
const MAX_RULES_BYTES = 1_200_000;

export interface ScanOrder {
  readonly target: Target;
  readonly depth: ScanRow["depth"];
  readonly name?: string | undefined;
  readonly scheduleId?: string | undefined;
}

/** Stores a scan that has yet to run, in one transaction with `alongside`, and gives its id. */
export async function createScan(
  services: Services,
  account: Account,
  { target, ...order }: ScanOrder,
  alongside: readonly Statement[] = [],
): Promise<string> {
  const stored = storedTarget(services.settings, account.id, target);
  const scanned = target.type === "policy" ? await scannedRulesOf(services, account, target.agentId) : {};
  if (Buffer.byteLength(JSON.stringify(scanned)) > MAX_RULES_BYTES) {
    throw new ApiError(
      "CONFLICT",
      `A scan takes at most ${MAX_RULES_BYTES} bytes of policies. Shorten them.`,
    );
  }

  const id = newId("scan");
  const now = Date.now();
  const insert = services.db.insert(scans).values({
    ...order,
    ...stored,
    ...scanned,
    id,
    accountId: account.id,
    // An insert cannot branch, but it can fail: without room, the scan has no status.
    status: sql`CASE WHEN ${hasRoom(services, account.id, target, stored.targetId)} THEN 'queued' END`,
    trialCount: libraryFor(target)[order.depth].length,
    dueAt: now,
    createdAt: now,
  });
  try {
    await runBatch(services.db, [insert, ...alongside]);
  } catch (fault) {
    if (!brokeConstraint(fault, "NOT NULL", "scans.status")) throw fault;
    const limits = `An account runs ${MAX_UNFINISHED_SCANS} scans at once, and one of each endpoint.`;
    throw new ApiError("CONFLICT", `${limits} Wait for one to end, or delete it.`);
  }
  return id;
}

/** The scan is stored by now, so a queue that is down only delays it until the next cron job. */
export async function queueScan({ env }: Services, accountId: string, id: string, wait = 0): Promise<void> {
  try {
    const delaySeconds = Math.ceil(wait / SECOND);
    await env.SCAN_QUEUE.send({ accountId, scanId: id }, { delaySeconds });
  } catch (fault) {
    logFault("scan.not_queued", fault, { accountId, scanId: id });
  }
}

/** Two scans of one endpoint would double its pace. */
function hasRoom({ db }: Services, accountId: string, { type }: Target, targetId: string): SQL {
  const unfinished = (condition?: SQL): SQL => {
    const isUnfinished = and(eq(scans.accountId, accountId), isNotNull(scans.dueAt), condition);
    return sql`${db.select({ count: count() }).from(scans).where(isUnfinished)}`;
  };
  const isBelowLimit = sql`${unfinished()} < ${MAX_UNFINISHED_SCANS}`;
  if (type === "policy") return isBelowLimit;
  return sql`${isBelowLimit} AND ${unfinished(eq(scans.targetId, targetId))} = 0`;
}
