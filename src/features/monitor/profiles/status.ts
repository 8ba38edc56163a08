import { and, desc, eq, gte, not, type SQL } from "drizzle-orm";
import * as z from "zod";
import { type Database, isAmong } from "../../../db/database.ts";
import { baselines } from "../../../db/schema/monitor.ts";
import type { Services } from "../../../db/services.ts";
import { count } from "../../../platform/schemas.ts";
import { BASELINE_LIFETIME, LEARNING_DECISIONS } from "../detectors/anomalies/baseline.ts";
import { baselineKeyOf } from "../detectors/observation.ts";

const MAX_LISTED = 100;

const isEstablished = gte(baselines.decisions, LEARNING_DECISIONS);

export const learningSchema = z.object({
  status: z
    .enum(["learning", "ready"])
    .describe(`\`learning\` until some agent has ${LEARNING_DECISIONS} decisions.`),
  learning: z
    .array(z.object({ agentId: z.string().nullable(), decisions: count, needed: count }))
    .describe(`The ${MAX_LISTED} most recently seen agents that have too few decisions to be judged.`),
});

/** Says why an empty list of anomalies may mean nothing yet. */
export async function learningOf(
  { db }: Services,
  accountId: string,
  agentId: string | undefined,
): Promise<z.output<typeof learningSchema>> {
  const isOurs = and(
    isCurrentIn(accountId),
    agentId === undefined ? undefined : eq(baselines.key, baselineKeyOf(accountId, { agentId })),
  );
  const [ready, learners] = await db.batch([
    db.select({ key: baselines.key }).from(baselines).where(and(isOurs, isEstablished)).limit(1),
    db
      .select({ agentId: baselines.agentId, decisions: baselines.decisions })
      .from(baselines)
      .where(and(isOurs, not(isEstablished)))
      .orderBy(desc(baselines.lastSeenAt))
      .limit(MAX_LISTED),
  ]);
  return {
    status: ready.length > 0 ? "ready" : "learning",
    learning: learners.map((learner) => ({ ...learner, needed: LEARNING_DECISIONS - learner.decisions })),
  };
}

/** Those of these baselines whose agents are past learning. */
export async function establishedAmong(
  db: Database,
  accountId: string,
  keys: readonly string[],
): Promise<Set<string>> {
  const rows = await db
    .select({ key: baselines.key })
    .from(baselines)
    .where(and(isCurrentIn(accountId), isAmong(baselines.key, keys), isEstablished));
  return new Set(rows.map(({ key }) => key));
}

/** An idle agent's row is deleted only later, but its next decision starts a new baseline. */
function isCurrentIn(accountId: string): SQL | undefined {
  return and(eq(baselines.accountId, accountId), gte(baselines.lastSeenAt, Date.now() - BASELINE_LIFETIME));
}
