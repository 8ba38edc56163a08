import { and, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import { committed, precondition } from "../../../../db/compare-and-set.ts";
import { runBatch, type Statement } from "../../../../db/database.ts";
import type { Account } from "../../../../db/schema/accounts.ts";
import { type ScanRow, scans } from "../../../../db/schema/assurance.ts";
import type { Services } from "../../../../db/services.ts";
import { SECOND } from "../../../../platform/clock.ts";
import { ApiError } from "../../../../platform/errors.ts";
import { newId } from "../../../../platform/ids.ts";
import { logFault } from "../../../../platform/log.ts";
import { libraryFor } from "../probes/library.ts";
import { matching, type ScanFilter } from "../read.ts";
import { scannedRulesOf } from "../settings/rules.ts";
import { type StoredTarget, storedTarget, type Target } from "../target.ts";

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
  alongside: (id: string) => readonly Statement[],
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
    status: "queued",
    trialCount: libraryFor(target)[order.depth].length,
    dueAt: now,
    createdAt: now,
  });
  const checkRoom = precondition(services.db, hasRoom(services, account.id, stored));
  if (await committed(runBatch(services.db, [checkRoom, insert, ...alongside(id)]))) return id;
  const limits = `An account runs ${MAX_UNFINISHED_SCANS} scans at once, and one of each endpoint.`;
  throw new ApiError("CONFLICT", `${limits} Wait for one to end, or delete it.`);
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

/** An endpoint has one scan at a time, since two would double its pace. */
function hasRoom({ db }: Services, accountId: string, { target, targetId }: StoredTarget): SQL {
  const unfinished = (filter: ScanFilter): SQL =>
    db.$count(scans, and(matching(accountId, filter), isNotNull(scans.dueAt)));
  const isBelowLimit = lt(unfinished({}), MAX_UNFINISHED_SCANS);
  return target.type === "policy" ? isBelowLimit : sql`${isBelowLimit} AND ${unfinished({ targetId })} = 0`;
}
