import { and, desc, eq, isNotNull, sql } from "drizzle-orm";
import { currentHistoryOf } from "../history.ts";
import { history } from "../schema/history.ts";
import { baselines } from "../schema/monitor.ts";
import type { Services } from "../services.ts";

// The ids of the agents that a history names, without reading its entries.

export const MAX_AGENTS_READ = 2000;

/** Steps from each id to the next in the index. DISTINCT would read every entry. */
export async function loggedAgents({ env }: Services, accountId: string): Promise<string[]> {
  const { db, where } = await currentHistoryOf(env, accountId);
  const first = sql`SELECT min(${history.agentId}) FROM ${history} WHERE ${where(isNotNull(history.agentId))}`;
  const rows = await db.all<{ name: string }>(sql`
    WITH RECURSIVE agents (name) AS (
      ${first}
      UNION ALL
      SELECT (${first} AND ${history.agentId} > agents.name) FROM agents WHERE name IS NOT NULL
      LIMIT ${MAX_AGENTS_READ}
    )
    SELECT name FROM agents WHERE name IS NOT NULL`);
  return rows.map(({ name }) => name);
}

/** An agent's baseline stays when its entries move to the archive. */
export async function profiledAgents({ db }: Services, accountId: string): Promise<string[]> {
  const rows = await db
    .select({ agentId: baselines.agentId })
    .from(baselines)
    .where(and(eq(baselines.accountId, accountId), isNotNull(baselines.agentId)))
    .orderBy(desc(baselines.lastSeenAt))
    .limit(MAX_AGENTS_READ);
  return rows.flatMap(({ agentId }) => agentId ?? []);
}
