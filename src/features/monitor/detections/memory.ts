import { and, eq, lt, sql } from "drizzle-orm";
import { type Database, inInsertableParts, isAmong, type Statement } from "../../../db/database.ts";
import { baselines, traces } from "../../../db/schema/monitor.ts";
import { BASELINE_LIFETIME, type Baseline } from "../detectors/anomalies/baseline.ts";
import { CAMPAIGN_WINDOW, type Trail } from "../detectors/campaigns.ts";
import { distinct } from "../detectors/detection.ts";
import { keysOf, type Memory } from "../detectors/index.ts";
import type { Evidence, Observation } from "../detectors/observation.ts";
import { PATTERN_MEMORY, type Shelf } from "../detectors/patterns/index.ts";

/** The part of an account's memory that these observations need. */
export async function loadMemory(
  db: Database,
  accountId: string,
  observations: readonly Observation[],
): Promise<Memory> {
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
  const [ofAgents, trails, shelves] = await Promise.all([
    load<Baseline>(baselines, keys.baselines),
    load<Trail>(traces, keys.trails),
    load<Shelf>(traces, keys.shelves),
  ]);
  return { baselines: ofAgents, trails, shelves };
}

/** Rows expire by the ledger's time and not by the clock, so that a late run still finds what it needs. */
export function saveMemory(
  db: Database,
  accountId: string,
  { before, after }: { before: Memory; after: Memory },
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
  if (after.trails.size + after.shelves.size > before.trails.size + before.shelves.size) {
    statements.push(db.delete(traces).where(and(eq(traces.accountId, accountId), lt(traces.expiresAt, now))));
  }
  return statements;
}

function saveBaselines(
  db: Database,
  accountId: string,
  memory: Memory,
  observations: readonly Observation[],
): Statement[] {
  const decisions = observations.filter(({ byPerson }) => !byPerson);
  const latest = new Map(decisions.map(({ agentKey, evidence }) => [agentKey, evidence]));
  const rows = [...memory.baselines].map(([key, value]) => {
    const { agentId = null, customerId = null } = latest.get(key) ?? {};
    return {
      accountId,
      key,
      agentId,
      customerId,
      decisions: value.decisions,
      lastSeenAt: value.lastSeenAt,
      value,
    };
  });
  const set = {
    agentId: sql`excluded.agent_id`,
    customerId: sql`excluded.customer_id`,
    decisions: sql`excluded.decisions`,
    lastSeenAt: sql`excluded.last_seen_at`,
    value: sql`excluded.value`,
  };
  return inInsertableParts(rows, baselines).map((part) =>
    db
      .insert(baselines)
      .values(part)
      .onConflictDoUpdate({ target: [baselines.accountId, baselines.key], set }),
  );
}

function saveTraces(db: Database, accountId: string, { trails, shelves }: Memory): Statement[] {
  const rowOf = (
    key: string,
    value: Trail | Shelf,
    expiresAt: number,
    sources: readonly Evidence[],
  ): typeof traces.$inferInsert => {
    const textSince = Math.min(expiresAt, ...sources.map(({ at }) => at));
    return { accountId, key, value, expiresAt, textSince, customerIds: distinct(sources, "customerId") };
  };
  const rows = [
    ...[...trails].map(([key, trail]) => {
      const sources = trail.sightings.map(({ evidence }) => evidence);
      return rowOf(key, trail, trail.lastAt + CAMPAIGN_WINDOW, sources);
    }),
    ...[...shelves].map(([key, shelf]) => {
      const sources = shelf.flatMap(({ members }) => members);
      return rowOf(key, shelf, (shelf.at(-1)?.lastAt ?? 0) + PATTERN_MEMORY, sources);
    }),
  ];
  const set = {
    expiresAt: sql`excluded.expires_at`,
    textSince: sql`excluded.text_since`,
    customerIds: sql`excluded.customer_ids`,
    value: sql`excluded.value`,
  };
  return inInsertableParts(rows, traces).map((part) =>
    db
      .insert(traces)
      .values(part)
      .onConflictDoUpdate({ target: [traces.accountId, traces.key], set }),
  );
}
