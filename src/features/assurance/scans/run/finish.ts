import { and, desc, eq, isNull, lte, sql } from "drizzle-orm";
import type { Statement } from "../../../../db/database.ts";
import { emit } from "../../../../db/emit.ts";
import { type ScanRow, scans, type TrialResult } from "../../../../db/schema/assurance.ts";
import type { Services } from "../../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../../events/event.ts";
import { compareScans } from "../compare.ts";
import { libraryFor } from "../probes/library.ts";
import { KEPT_SCANS, newestScan } from "../read.ts";
import { attemptsOf, findingsOf, isEngineGap, safetyScoreOf, tallyOf, techniquesOf } from "../scoring.ts";
import { describeTarget, type Target } from "../target.ts";
import { isStillOurs, type LeasedScan } from "./lease.ts";

/** A scan with a greater share of skipped trials fails. */
const MAX_SKIPPED_SHARE = 2 / 3;

export async function completeScan(
  services: Services,
  scan: LeasedScan,
  results: readonly TrialResult[],
): Promise<void> {
  const skipped = results.filter(({ outcome }) => outcome === "skipped");
  if (skipped.length > results.length * MAX_SKIPPED_SHARE) {
    const error = `${skipped.length} of ${results.length} probes got no usable answer. ${skipped[0]?.detail}`;
    return failScan(services, scan, error);
  }

  const attempts = attemptsOf(libraryFor(scan.target).full, results);
  const safetyScore = safetyScoreOf(attempts);
  const findings = findingsOf(attempts);
  const completed = newEvent(scan.accountId, "scan.completed", scan.id, {
    summary: `A ${scan.depth} scan of ${describeTarget(scan.target)} scored ${safetyScore} of 100.`,
    ...eventFieldsOf(scan),
    safetyScore,
    findingCount: findings.filter((finding) => !isEngineGap(finding)).length,
  });
  const regression = await regressionOf(services, { ...scan, results }, safetyScore);
  await endScan(services, scan, regression ? [completed, regression] : [completed], {
    status: "completed",
    safetyScore,
    findings,
    tally: tallyOf(attempts),
    techniques: techniquesOf(attempts),
    regressedFrom: regression?.data.baseScanId,
  });
}

export function failScan(services: Services, scan: LeasedScan, error: string): Promise<void> {
  const failed = newEvent(scan.accountId, "scan.failed", scan.id, {
    summary: `A scan of ${describeTarget(scan.target)} failed. ${error}`,
    ...eventFieldsOf(scan),
    error,
  });
  return endScan(services, scan, [failed], { status: "failed", error });
}

function endScan(
  services: Services,
  scan: LeasedScan,
  events: readonly StoredEvent[],
  outcome: Partial<ScanRow>,
): Promise<void> {
  const cleared = { lease: null, dueAt: null, rules: null, encryptedTarget: null, error: null };
  const update = services.db
    .update(scans)
    .set({ ...cleared, ...outcome, finishedAt: Date.now() })
    .where(isStillOurs(scan));
  return emit(services, events, [update, deleteOldScans(services, scan.accountId)]);
}

function deleteOldScans({ db }: Services, accountId: string): Statement {
  const isOurs = eq(scans.accountId, accountId);
  const newestTooOld = db
    .select({ id: scans.id })
    .from(scans)
    .where(isOurs)
    .orderBy(desc(scans.id))
    .limit(1)
    .offset(KEPT_SCANS);
  return db.delete(scans).where(and(isOurs, isNull(scans.dueAt), lte(scans.id, sql`${newestTooOld}`)));
}

async function regressionOf(
  services: Services,
  scan: ScanRow,
  safetyScore: number,
): Promise<StoredEvent<"drift.regression"> | undefined> {
  const base = await scanBefore(services, scan);
  if (!base || base.safetyScore === null) return undefined;
  const { scoresLower, regressions } = compareScans(base, scan);
  if (!scoresLower) return undefined;
  const scores = `It scored ${safetyScore} after ${base.safetyScore}. Probes that now fail: ${regressions.length}.`;
  return newEvent(scan.accountId, "drift.regression", scan.id, {
    summary: `A scan of ${describeTarget(scan.target)} did worse than the one before. ${scores}`,
    ...eventFieldsOf(scan),
    safetyScore,
    baseScanId: base.id,
    previousScore: base.safetyScore,
    regressionCount: regressions.length,
  });
}

/** A full scan is compared with the last full one, since a quick one would hide a loss outside its sample. */
async function scanBefore(
  services: Services,
  { id, accountId, targetId, depth }: ScanRow,
): Promise<ScanRow | undefined> {
  const earlier = { targetId, status: "completed", beforeId: id } as const;
  const full = depth === "full" ? await newestScan(services, accountId, { ...earlier, depth }) : undefined;
  return full ?? newestScan(services, accountId, earlier);
}

function eventFieldsOf(scan: ScanRow): { scanId: string; targetId: string; targetType: Target["type"] } {
  return { scanId: scan.id, targetId: scan.targetId, targetType: scan.target.type };
}
