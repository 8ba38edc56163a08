import { and, desc, eq, exists, gt, lt, ne } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import {
  type Database,
  deleteSome,
  inInsertableParts,
  isAmong,
  type Statement,
} from "../../../db/database.ts";
import { type ActivityEntry, type Entry, isDecision } from "../../../db/entries.ts";
import { historyOf } from "../../../db/history.ts";
import { history } from "../../../db/schema/history.ts";
import { approvalWaits, falseStops, runningTotals } from "../../../db/schema/sla.ts";
import type { Services } from "../../../db/services.ts";
import { APPROVAL_LIFETIME } from "../../../decide/approvals.ts";
import { DAY, MINUTE } from "../../../platform/clock.ts";
import { NO_TOTALS, plus, startOfMinute, type Totals } from "./totals.ts";

export const MAX_WINDOW = 31 * DAY;

type Activity = ActivityEntry["record"];

/** Kept for every account, so that a new or widened objective covers the past at no cost. */
export async function recordMeasurements(
  services: Services,
  accountId: string,
  entries: readonly Entry[],
): Promise<Statement[]> {
  const activities = entries.flatMap((entry) => (isDecision(entry) ? [] : [entry.record]));
  return [
    ...(await recordTotals(services.db, accountId, entries)),
    ...(await recordFalseStops(services, accountId, activities)),
    ...recordWaits(services.db, accountId, activities),
  ];
}

/** The account's totals before `time`, which is the start of a minute, or else its latest. */
export async function totalsOf(db: Database, accountId: string, time?: number): Promise<Totals> {
  const row = await db
    .select()
    .from(runningTotals)
    .where(
      and(
        eq(runningTotals.accountId, accountId),
        time === undefined ? undefined : lt(runningTotals.minute, time),
      ),
    )
    .orderBy(desc(runningTotals.minute))
    .limit(1)
    .get();
  return row ?? NO_TOTALS;
}

export async function deleteOldMeasurements({ db }: Services): Promise<void> {
  const horizon = Date.now() - MAX_WINDOW - MINUTE;
  // An account's last row before the horizon stays: the longest window is counted from it.
  const later = alias(runningTotals, "later");
  const isSuperseded = exists(
    db
      .select({ minute: later.minute })
      .from(later)
      .where(
        and(
          eq(later.accountId, runningTotals.accountId),
          gt(later.minute, runningTotals.minute),
          lt(later.minute, horizon),
        ),
      ),
  );
  await deleteSome(db, runningTotals, and(lt(runningTotals.minute, horizon), isSuperseded));
  await deleteSome(db, falseStops, lt(falseStops.decidedAt, horizon));
  await deleteSome(db, approvalWaits, lt(approvalWaits.endsAt, horizon));
}

async function recordTotals(
  db: Database,
  accountId: string,
  entries: readonly Entry[],
): Promise<Statement[]> {
  const records = entries.filter(isDecision).map(({ record }) => record);
  if (records.length === 0) return [];

  const target = [runningTotals.accountId, runningTotals.minute];
  const statements: Statement[] = [];
  let totals = await totalsOf(db, accountId);
  for (const [minute, inMinute] of Map.groupBy(records, ({ at }) => startOfMinute(Date.parse(at)))) {
    totals = plus(totals, inMinute);
    const row = { accountId, minute, ...totals };
    statements.push(db.insert(runningTotals).values(row).onConflictDoUpdate({ target, set: totals }));
  }
  return statements;
}

async function recordFalseStops(
  { db, env }: Services,
  accountId: string,
  activities: readonly Activity[],
): Promise<Statement[]> {
  const feedback = activities.filter(({ kind }) => kind === "feedback");
  const corrections = new Map(feedback.map(({ subjectId, correctDecision }) => [subjectId, correctDecision]));
  if (corrections.size === 0) return [];

  const ids = [...corrections.keys()];
  const entries = historyOf(env, accountId);
  const stops = await entries.db
    .select({ decisionId: history.id, decidedAt: history.at })
    .from(history)
    .where(entries.where(isAmong(history.id, ids), ne(history.decision, "allow")));
  const rows = stops
    .filter(({ decisionId }) => corrections.get(decisionId) === "allow")
    .map((stop) => ({ accountId, ...stop }));
  return [
    db
      .delete(falseStops)
      .where(and(eq(falseStops.accountId, accountId), isAmong(falseStops.decisionId, ids))),
    ...inInsertableParts(rows, falseStops).map((part) => db.insert(falseStops).values(part)),
  ];
}

const ENDS_A_WAIT = new Set(["approval.approved", "approval.rejected", "approval.reported"]);

function recordWaits(db: Database, accountId: string, activities: readonly Activity[]): Statement[] {
  const requests = activities.flatMap(({ name, subjectId: approvalId, decisionId, at }) => {
    if (name !== "approval.requested" || decisionId === undefined) return [];
    const requestedAt = Date.parse(at);
    return [{ approvalId, accountId, decisionId, requestedAt, endsAt: requestedAt + APPROVAL_LIFETIME }];
  });
  const answers = activities.filter(({ name }) => ENDS_A_WAIT.has(name));
  return [
    ...inInsertableParts(requests, approvalWaits).map((part) =>
      db.insert(approvalWaits).values(part).onConflictDoNothing(),
    ),
    ...answers.map(({ subjectId, at }) =>
      db
        .update(approvalWaits)
        .set({ endsAt: Date.parse(at) })
        .where(and(eq(approvalWaits.accountId, accountId), eq(approvalWaits.approvalId, subjectId))),
    ),
  ];
}
