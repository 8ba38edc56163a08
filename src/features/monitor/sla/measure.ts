import { and, count, desc, eq, gte, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { during, historyOf, wasAnswered } from "../../../db/history.ts";
import { history } from "../../../db/schema/history.ts";
import { approvalWaits, falseStops, type Objective } from "../../../db/schema/sla.ts";
import type { Services } from "../../../db/services.ts";
import { MINUTE, SECOND } from "../../../platform/clock.ts";
import { totalsOf } from "./record.ts";
import { latencyPercentile, minus, startOfMinute } from "./totals.ts";

export const MIN_DECISIONS_FOR_RATE = 10;

const MAX_WAITS_AVERAGED = 1000;
const MAX_EXAMPLES = 20;

/** The latest decisions, among which the slowest are looked for. */
const MAX_SEARCHED_DECISIONS = 1000;

export interface Measurement {
  /** Null without enough evidence. */
  readonly value: number | null;
  /** The decisions, or the approvals, that it rests on. */
  readonly samples: number;
}

/** Reads two rows of totals, however many decisions lie between them. */
export async function measure(db: Database, objective: Objective): Promise<Measurement> {
  const { accountId, metric } = objective;
  if (metric === "approval_wait_seconds") return measureWaits(db, objective);

  // The earlier row first, so that a page that is stored meanwhile cannot make the difference negative.
  const earlier = await totalsOf(db, accountId, windowStartOf(objective));
  const inWindow = minus(await totalsOf(db, accountId), earlier);
  const samples = inWindow.decisions;
  if (metric === "p95_latency_ms") return { value: latencyPercentile(inWindow, 95), samples };
  if (samples < MIN_DECISIONS_FOR_RATE) return { value: null, samples };

  const counted =
    metric === "stop_rate" ? inWindow.stops : await db.$count(falseStops, isFalseStopIn(objective));
  return { value: counted / samples, samples };
}

/** Some of the decisions that count against an objective. */
export async function examplesOf({ db, env }: Services, objective: Objective): Promise<string[]> {
  const entries = historyOf(env, objective.accountId);
  const isInWindow = during(entries, { from: windowStartOf(objective) });
  const latest = (
    condition: SQL | undefined,
    limit: number,
  ): Promise<{ id: string; seq: number; durationMs: number }[]> =>
    entries.db
      .select({
        id: history.id,
        seq: history.seq,
        durationMs: sql<number>`${history.record} ->> 'durationMs'`,
      })
      .from(history)
      .where(entries.where(isInWindow, condition))
      .orderBy(desc(history.seq))
      .limit(limit);

  switch (objective.metric) {
    case "stop_rate": {
      const stops = [
        ...(await latest(wasAnswered("deny"), MAX_EXAMPLES)),
        ...(await latest(wasAnswered("review"), MAX_EXAMPLES)),
      ];
      return firstIds(stops.toSorted((first, second) => second.seq - first.seq));
    }
    case "p95_latency_ms": {
      const decisions = await latest(eq(history.kind, "decision"), MAX_SEARCHED_DECISIONS);
      return firstIds(decisions.toSorted((first, second) => second.durationMs - first.durationMs));
    }
    case "false_stop_rate": {
      const stops = db.select({ id: falseStops.decisionId }).from(falseStops).where(isFalseStopIn(objective));
      return firstIds(await stops.orderBy(desc(falseStops.decidedAt)).limit(MAX_EXAMPLES));
    }
    case "approval_wait_seconds": {
      const waits = db
        .select({ id: approvalWaits.decisionId })
        .from(approvalWaits)
        .where(isWaitIn(objective));
      return firstIds(await waits.orderBy(desc(approvalWaits.endsAt)).limit(MAX_EXAMPLES));
    }
  }
}

/** An approval that nobody answers counts too, for as long as it has waited. */
async function measureWaits(db: Database, objective: Objective): Promise<Measurement> {
  const { endsAt, requestedAt } = approvalWaits;
  const waits = db
    .select({ waited: sql<number>`max(0, min(${endsAt}, ${Date.now()}) - ${requestedAt})`.as("waited") })
    .from(approvalWaits)
    .where(isWaitIn(objective))
    .orderBy(desc(endsAt))
    .limit(MAX_WAITS_AVERAGED)
    .as("waits");
  const found = await db
    .select({ mean: sql<number>`avg(${waits.waited})`, samples: count() })
    .from(waits)
    .get();
  if (!found?.samples) return { value: null, samples: 0 };
  return { value: Math.round(found.mean) / SECOND, samples: found.samples };
}

function windowStartOf({ windowMinutes }: Objective): number {
  return startOfMinute(Date.now() - windowMinutes * MINUTE);
}

function isFalseStopIn(objective: Objective): SQL | undefined {
  return and(
    eq(falseStops.accountId, objective.accountId),
    gte(falseStops.decidedAt, windowStartOf(objective)),
  );
}

function isWaitIn(objective: Objective): SQL | undefined {
  return and(
    eq(approvalWaits.accountId, objective.accountId),
    gte(approvalWaits.endsAt, windowStartOf(objective)),
  );
}

function firstIds(rows: readonly { id: string }[]): string[] {
  return rows.slice(0, MAX_EXAMPLES).map(({ id }) => id);
}
