import { eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "./database.ts";
import { isAmong } from "./database.ts";
import type { Run } from "./history.ts";
import { AFTER_RESTORE, BEFORE_RESTORE, cursors } from "./schema/cursors.ts";
import { collectors } from "./schema/telemetry.ts";

/** False while a restored history may have gaps, or text that had been erased. Background work waits for it. */
export const IS_HISTORY_SOUND: SQL = sql`NOT coalesce(${isAmong(cursors.recovery, AFTER_RESTORE)}, 0)`;

/**
 * Records that the history has gained this run. The object reports every run before the next, so a cursor that
 * ends short of this one has been wound back, and its repair is begun here.
 */
export async function noteHistory(
  db: Database,
  accountId: string,
  { start, end }: Run,
): Promise<{ isRestoreNear: boolean; hasCollector: boolean }> {
  const { size, replayEnd, recovery, recoverySeq } = cursors;
  const isWoundBack = sql`${size} < ${start}`;
  const cursor = await db
    .insert(cursors)
    .values({ accountId, size: end, replayEnd: start, recovery: start > 0 ? "restored" : null })
    .onConflictDoUpdate({
      target: cursors.accountId,
      set: {
        size: sql`max(${size}, ${end})`,
        replayEnd: sql`iif(${isWoundBack}, ${start}, ${replayEnd})`,
        recovery: sql`iif(${isWoundBack}, 'restored', ${recovery})`,
        recoverySeq: sql`iif(${isWoundBack}, 0, ${recoverySeq})`,
      },
    })
    .returning({ recovery, collectors: db.$count(collectors, eq(collectors.accountId, accountId)) })
    .get();
  return {
    isRestoreNear: BEFORE_RESTORE.some((step) => step === cursor.recovery),
    hasCollector: cursor.collectors > 0,
  };
}
