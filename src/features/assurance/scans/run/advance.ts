import { isNotNull, lte, min } from "drizzle-orm";
import { isBudgetSpent } from "../../../../background/budget.ts";
import { scans, type TrialResult } from "../../../../db/schema/assurance.ts";
import type { Services } from "../../../../db/services.ts";
import { MINUTE, SECOND } from "../../../../platform/clock.ts";
import { logFault } from "../../../../platform/log.ts";
import type { ScanMessage } from "../../../../platform/work.ts";
import { endpointLibrary, libraryFor, policyLibrary } from "../probes/library.ts";
import type { Trial } from "../probes/probe.ts";
import { judgeTrials } from "../settings/judge.ts";
import { decryptTarget } from "../target.ts";
import { askEndpoint } from "./endpoint.ts";
import { completeScan, failScan } from "./finish.ts";
import { type LeasedScan, releaseLease, saveProgress, takeLease } from "./lease.ts";
import { queueScan } from "./start.ts";
import { ScanStopped } from "./stopped.ts";

/** Progress is saved after each part. */
const POLICY_TRIALS_IN_PART = 250;
/** Of parts in a row that make no progress. */
const MAX_ATTEMPTS = 3;
const MAX_WAIT = MINUTE;
/** A quick scan that needs longer is answered as it stands, and goes on in the background. */
const MAX_TIME_IN_CALL = MINUTE;
const MAX_PARTS_IN_CALL = 12;
const SCANS_AT_ONCE = 100;

/**
 * Parts run after their batch is acknowledged, so that a slow endpoint does not hold up the queue.
 * The cron job requeues a part that is lost.
 */
export async function consumeScans(
  services: Services,
  batch: MessageBatch,
  context: ExecutionContext,
): Promise<void> {
  for (const { body } of (batch as MessageBatch<ScanMessage>).messages) {
    context.waitUntil(
      advanceScan(services, body).catch((fault: unknown) => logFault("scan.stranded", fault, { ...body })),
    );
  }
}

async function advanceScan(services: Services, { accountId, scanId }: ScanMessage): Promise<void> {
  const wait = await runPart(services, accountId, scanId);
  if (wait !== undefined) await queueScan(services, accountId, scanId, wait);
}

/** Runs a scan's parts here and now, in place of the queue. */
export async function runInCall(services: Services, accountId: string, id: string): Promise<void> {
  const deadline = Date.now() + MAX_TIME_IN_CALL;
  for (let parts = 1; ; parts++) {
    const wait = await runPart(services, accountId, id);
    if (wait === undefined) return;
    if (parts >= MAX_PARTS_IN_CALL || Date.now() + wait >= deadline)
      return queueScan(services, accountId, id, wait);
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** Finds the scans whose consumer has crashed or whose message was lost. */
export async function requeueStrandedScans(services: Services): Promise<void> {
  const stranded = await services.db
    .select({ id: scans.id, accountId: scans.accountId })
    .from(scans)
    .where(lte(scans.dueAt, Date.now()))
    .limit(SCANS_AT_ONCE);
  for (const { id, accountId } of stranded) await queueScan(services, accountId, id);
}

/** Across all accounts. */
export async function earliestScanDueAt({ db }: Services): Promise<number | null> {
  const [earliest] = await db
    .select({ at: min(scans.dueAt) })
    .from(scans)
    .where(isNotNull(scans.dueAt));
  return earliest?.at ?? null;
}

/** Gives how long to wait before the next part, or nothing if there is none for this caller to run. */
async function runPart(services: Services, accountId: string, id: string): Promise<number | undefined> {
  const scan = await takeLease(services, accountId, id);
  if (!scan) return undefined;

  const trials = libraryFor(scan.target)[scan.depth];
  // A deployment may have changed the library since the last part.
  const known = new Set(trials.map((trial) => trial.id));
  const results = scan.results.filter((result) => known.has(result.id));
  let attempts = scan.attempts;
  try {
    if (attempts > MAX_ATTEMPTS)
      throw new ScanStopped("The scan was interrupted again and again.", { isRetryable: false });
    for await (const batch of resultsOfPart(services, scan)) {
      results.push(...batch);
      if (!(await saveProgress(services, scan, results, trials.length))) return undefined;
      attempts = 0;
      if (isBudgetSpent(services)) break;
    }
  } catch (fault) {
    return retryOrFail(services, scan, stopFor(fault, scan), attempts);
  }

  if (results.length < trials.length) {
    await releaseLease(services, scan, { wait: 0, error: null });
    return 0;
  }
  await completeScan(services, scan, results);
  return undefined;
}

async function* resultsOfPart(services: Services, scan: LeasedScan): AsyncGenerator<TrialResult[]> {
  const done = new Set(scan.results.map(({ id }) => id));
  const isLeft = ({ id }: Trial): boolean => !done.has(id);
  const target = decryptTarget(services.settings, scan.accountId, scan.encryptedTarget ?? "");
  if (target.type === "endpoint") {
    const trials = endpointLibrary()[scan.depth].filter(isLeft);
    for await (const result of askEndpoint(services, scan, target, trials)) yield [result];
    return;
  }
  if (!scan.rules) throw new Error("A policy scan has no rules");
  const trials = policyLibrary()[scan.depth].filter(isLeft).slice(0, POLICY_TRIALS_IN_PART);
  yield judgeTrials(trials, scan.rules, target.agentId);
}

function stopFor(fault: unknown, { id, accountId }: LeasedScan): ScanStopped {
  if (fault instanceof ScanStopped) return fault;
  logFault("scan.fault", fault, { accountId, scanId: id });
  return new ScanStopped("The service failed while scanning. Its log has the cause.", { isRetryable: true });
}

async function retryOrFail(
  services: Services,
  scan: LeasedScan,
  stop: ScanStopped,
  attempts: number,
): Promise<number | undefined> {
  if (!stop.isRetryable || attempts >= MAX_ATTEMPTS) {
    await failScan(services, scan, stop.message);
    return undefined;
  }
  const wait = Math.min(stop.wait ?? Math.max(attempts, 1) * SECOND, MAX_WAIT);
  await releaseLease(services, scan, { wait, error: stop.message });
  return wait;
}
