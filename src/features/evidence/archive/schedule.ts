import { and, eq, isNull, sql } from "drizzle-orm";
import { isBudgetSpent } from "../../../background/budget.ts";
import { pagesInMemory } from "../../../background/follow.ts";
import { callAccount } from "../../../db/account/api.ts";
import { firstSeqFrom } from "../../../db/history/lookups.ts";
import { type AccountHistory, historyOf, RECENT_PERIOD, readArchivedSize } from "../../../db/history.ts";
import { accounts } from "../../../db/schema/accounts.ts";
import { cursors } from "../../../db/schema/cursors.ts";
import type { Services } from "../../../db/services.ts";
import type { Settings } from "../../../platform/settings.ts";
import { ARCHIVE_DUE, sendAll, type WorkMessage } from "../../../platform/work.ts";
import { dropCopies, listSegment, SEGMENT_ENTRIES, writeSegment } from "./move.ts";

const ACCOUNTS_AT_ONCE = 100;
const SEGMENTS_A_TURN = 8;

/** Finds the accounts that have too many entries in D1. Retention's hourly round finds those with old ones. */
export async function queueArchiving({ db, env, settings }: Services): Promise<void> {
  const most = settings.SERVICE_RECENT_ENTRIES + fewestToMove(settings);
  const due = await db
    .select({ accountId: cursors.accountId })
    .from(cursors)
    .where(sql`${cursors.followed} - ${cursors.archived} >= ${most}`)
    .orderBy(sql`random()`)
    .limit(ACCOUNTS_AT_ONCE);
  await sendAll(
    env.WORK_QUEUE,
    due.map(({ accountId }) => ({ topic: ARCHIVE_DUE, accountId })),
  );
}

/** Moves some of what is due to R2, and queues itself again if there is more. */
export async function archiveHistory(services: Services, message: WorkMessage): Promise<void> {
  const { db, env } = services;
  const { accountId } = message;
  const isOurs = eq(cursors.accountId, accountId);
  const cursor = await db
    .select({ followed: cursors.followed })
    .from(cursors)
    .innerJoin(accounts, eq(accounts.id, cursors.accountId))
    .where(and(isOurs, isNull(accounts.deletedAt), isNull(cursors.recovery)))
    .get();
  if (!cursor) return;

  const source = historyOf(env, accountId);
  const { size, hasMore } = await moveSegments(services, source, cursor.followed);
  if (size === 0) return;
  await db
    .update(cursors)
    .set({ archived: sql`max(${cursors.archived}, ${size})` })
    .where(isOurs);
  await dropCopies(source);
  const hasMoreTiles = await callAccount(env, accountId, (account) => account.archiveTiles(accountId, size));
  if (hasMore || hasMoreTiles) await env.WORK_QUEUE.send(message);
}

/** Of two runs at once, the one that loses ends, so messages do not multiply during a long move. */
async function moveSegments(
  services: Services,
  source: AccountHistory,
  followed: number,
): Promise<{ size: number; hasMore: boolean }> {
  const { env, settings } = services;
  const firstRecent = await firstSeqFrom(source, Date.now() - RECENT_PERIOD);
  // The features read new entries from D1, so those stay until they have been followed.
  const end = Math.max(followed - settings.SERVICE_RECENT_ENTRIES, Math.min(firstRecent, followed));

  let size = await readArchivedSize(source);
  for (let turn = 0; ; turn++) {
    // A run that crashed leaves a segment that is stored and not listed, and may hold text that was erased meanwhile.
    const isLeftOver = await source.archive.has(size);
    if (!isLeftOver && end - size < fewestToMove(settings)) break;
    if (turn === SEGMENTS_A_TURN || isBudgetSpent(services)) return { size, hasMore: true };
    const start = size;
    const moved = await pagesInMemory.run(async () => {
      const isStored = isLeftOver || (await writeSegment(env, source, { start, end }));
      return isStored ? listSegment(source, start) : undefined;
    });
    if (moved === undefined) break;
    size = moved;
  }
  return { size, hasMore: false };
}

function fewestToMove({ SERVICE_RECENT_ENTRIES }: Settings): number {
  return Math.min(SEGMENT_ENTRIES, SERVICE_RECENT_ENTRIES);
}
