import { and, eq, getTableColumns, lt, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { type Database, inInsertableParts, isAmong, runBatch, type Statement } from "../../../db/database.ts";
import { baselines, detections, traces } from "../../../db/schema/monitor.ts";
import type { Erasure, Services } from "../../../db/services.ts";
import { BASELINE_LIFETIME, type Baseline } from "../detectors/anomalies/baseline.ts";
import { CAMPAIGN_WINDOW, type StopList } from "../detectors/campaigns.ts";
import { distinct } from "../detectors/detection.ts";
import { type DetectorState, keysOf } from "../detectors/index.ts";
import type { Evidence, Observation } from "../detectors/observation.ts";
import { type Clusters, PATTERN_WINDOW } from "../detectors/patterns.ts";

/** The part of an account's detector state that these observations need. */
export async function loadState(
  db: Database,
  accountId: string,
  observations: readonly Observation[],
): Promise<DetectorState> {
  const load = async <Value>(
    table: typeof baselines | typeof traces,
    keys: readonly string[],
  ): Promise<Map<string, Value>> => {
    if (keys.length === 0) return new Map();
    const rows = await db
      .select({ key: table.key, value: table.value })
      .from(table)
      .where(and(eq(table.accountId, accountId), isAmong(table.key, keys)));
    return new Map(rows.map(({ key, value }) => [key, value as Value]));
  };
  const keys = keysOf(observations);
  const [ofAgents, stopLists, clustersByShape] = await Promise.all([
    load<Baseline>(baselines, keys.baselines),
    load<StopList>(traces, keys.stopLists),
    load<Clusters>(traces, keys.clustersByShape),
  ]);
  return { baselines: ofAgents, stopLists, clustersByShape };
}

/** Rows expire by the ledger's time and not by the clock, so that a late run still finds what it needs. */
export function saveState(
  db: Database,
  accountId: string,
  { before, after }: { before: DetectorState; after: DetectorState },
  observations: readonly Observation[],
): Statement[] {
  const now = observations.at(-1)?.at ?? 0;
  const statements = [
    ...saveBaselines(db, accountId, after, observations),
    ...saveTraces(db, accountId, after),
  ];
  // Sweeping only when a table gains rows bounds it just as well, and spares most pages the work.
  if (after.baselines.size > before.baselines.size) {
    const isIdle = lt(baselines.lastSeenAt, now - BASELINE_LIFETIME);
    statements.push(db.delete(baselines).where(and(eq(baselines.accountId, accountId), isIdle)));
  }
  if (
    after.stopLists.size + after.clustersByShape.size >
    before.stopLists.size + before.clustersByShape.size
  ) {
    statements.push(db.delete(traces).where(and(eq(traces.accountId, accountId), lt(traces.expiresAt, now))));
  }
  return statements;
}

function saveBaselines(
  db: Database,
  accountId: string,
  state: DetectorState,
  observations: readonly Observation[],
): Statement[] {
  const answered = observations.filter(({ humanVerdict }) => !humanVerdict);
  const latest = new Map(answered.map(({ agentKey, evidence }) => [agentKey, evidence]));
  const rows = [...state.baselines].map(([key, value]) => {
    const { agentId = null, customerId = null } = latest.get(key) ?? {};
    const { decisions, lastSeenAt } = value;
    return { accountId, key, agentId, customerId, decisions, lastSeenAt, value };
  });
  return upsert(db, baselines, rows);
}

function saveTraces(
  db: Database,
  accountId: string,
  { stopLists, clustersByShape }: DetectorState,
): Statement[] {
  const rowOf = (
    key: string,
    value: StopList | Clusters,
    expiresAt: number,
    sources: readonly Evidence[],
  ): typeof traces.$inferInsert => {
    const textSince = Math.min(expiresAt, ...sources.map(({ at }) => at));
    return { accountId, key, value, expiresAt, textSince, customerIds: distinct(sources, "customerId") };
  };
  const rows = [
    ...[...stopLists].map(([key, list]) => {
      const sources = list.sightings.map(({ evidence }) => evidence);
      return rowOf(key, list, list.lastAt + CAMPAIGN_WINDOW, sources);
    }),
    ...[...clustersByShape].map(([key, clusters]) => {
      const sources = clusters.flatMap(({ members }) => members);
      return rowOf(key, clusters, (clusters.at(-1)?.lastAt ?? 0) + PATTERN_WINDOW, sources);
    }),
  ];
  return upsert(db, traces, rows);
}

function upsert<Table extends typeof baselines | typeof traces>(
  db: Database,
  table: Table,
  rows: readonly Table["$inferInsert"][],
): Statement[] {
  const columns = Object.keys(getTableColumns(table)).filter(
    (name) => name !== "accountId" && name !== "key",
  );
  const set = Object.fromEntries(columns.map((name) => [name, sql.raw(`excluded.${toSnakeCase(name)}`)]));
  const target = [table.accountId, table.key];
  return inInsertableParts(rows, table).map((part) =>
    db.insert<SQLiteTable>(table).values(part).onConflictDoUpdate({ target, set }),
  );
}

/** Rows that quote the erased text are deleted. A baseline holds only counts and hashes, so only its labels go. */
export async function forgetDetections({ db }: Services, accountId: string, erasure: Erasure): Promise<void> {
  if (erasure.scope === "account") return;
  const stale =
    erasure.scope === "older"
      ? {
          baselines: lt(baselines.lastSeenAt, erasure.before),
          traces: lt(traces.textSince, erasure.before),
          detections: lt(detections.lastSeenAt, erasure.before),
        }
      : {
          baselines: eq(baselines.customerId, erasure.customerId),
          traces: sql`${erasure.customerId} IN (SELECT value FROM json_each(${traces.customerIds}))`,
          detections: sql`${erasure.customerId} IN
            (SELECT item.value ->> 'customerId' FROM json_each(${detections.value}, '$.evidence') AS item)`,
        };
  const isLabelled = sql`coalesce(${baselines.agentId}, ${baselines.customerId}) IS NOT NULL`;
  await runBatch(db, [
    db
      .update(baselines)
      .set({ agentId: null, customerId: null })
      .where(and(eq(baselines.accountId, accountId), stale.baselines, isLabelled)),
    db.delete(traces).where(and(eq(traces.accountId, accountId), stale.traces)),
    db.delete(detections).where(and(eq(detections.accountId, accountId), stale.detections)),
  ]);
}
