import { and, desc, eq, gte, lt } from "drizzle-orm";
import * as z from "zod";
import { baselines } from "../../../db/schema/monitor.ts";
import type { Services } from "../../../db/services.ts";
import { count } from "../../../platform/schemas.ts";
import { LEARNING_DECISIONS } from "../detectors/anomalies/baseline.ts";

const MAX_LISTED = 100;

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
    eq(baselines.accountId, accountId),
    agentId === undefined ? undefined : eq(baselines.agentId, agentId),
  );
  const [ready, learners] = await db.batch([
    db
      .select({ key: baselines.key })
      .from(baselines)
      .where(and(isOurs, gte(baselines.decisions, LEARNING_DECISIONS)))
      .limit(1),
    db
      .select({ agentId: baselines.agentId, decisions: baselines.decisions })
      .from(baselines)
      .where(and(isOurs, lt(baselines.decisions, LEARNING_DECISIONS)))
      .orderBy(desc(baselines.lastSeenAt))
      .limit(MAX_LISTED),
  ]);
  return {
    status: ready.length > 0 ? "ready" : "learning",
    learning: learners.map((learner) => ({ ...learner, needed: LEARNING_DECISIONS - learner.decisions })),
  };
}
