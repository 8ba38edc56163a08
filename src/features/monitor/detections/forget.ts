import { and, eq, lt, sql } from "drizzle-orm";
import { runBatch } from "../../../db/database.ts";
import { baselines, detections, traces } from "../../../db/schema/monitor.ts";
import type { Erasure, Services } from "../../../db/services.ts";

/** What quotes the erased text goes whole. A baseline holds only counts and hashes, and loses its labels. */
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
