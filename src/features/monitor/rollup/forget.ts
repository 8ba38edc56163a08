import { and, eq, exists, gt, lt, or, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { isBudgetSpent, withBudget } from "../../../background/budget.ts";
import { pagesInMemory } from "../../../background/follow.ts";
import { inInsertableParts, runBatch, type Statement } from "../../../db/database.ts";
import { cursors } from "../../../db/schema/cursors.ts";
import { rollups } from "../../../db/schema/monitor.ts";
import type { Erasure, Services } from "../../../db/services.ts";
import { sendAll } from "../../../platform/work.ts";
import { blockAround, blocksEndingIn, middleOf, partsOf, SMALLEST_BLOCK, sizeOf } from "./blocks.ts";
import { gather, summarizeRun } from "./gather.ts";
import { packDigest } from "./stored.ts";

export const ROLLUPS_STALE = "rollups.stale";

const BLOCKS_AT_ONCE = 24;
const ACCOUNTS_AT_ONCE = 100;

const WITHOUT_NAMES = { named: null, namedSince: null, revision: sql`${rollups.revision} + 1` };

/** Drops the names of each block that may hold the erased text, and makes them again from what is left. */
export async function forgetInRollups(
  services: Services,
  accountId: string,
  erasure: Erasure,
): Promise<void> {
  if (erasure.scope === "account") return;
  const statements =
    erasure.scope === "older"
      ? [dropOlder(services, accountId, erasure.before)]
      : [
          ...(await fenceOffUnfollowed(services, accountId)),
          dropCustomer(services, accountId, erasure.customerId),
        ];
  await runBatch(services.db, statements);
  await remakeStale(withBudget(services), accountId);
}

/** Parts come before the blocks that they make up. What is left over is queued. */
export async function remakeStale(services: Services, accountId: string): Promise<void> {
  const { db, env } = services;
  const isOurs = eq(rollups.accountId, accountId);
  const stale = await db
    .select({ middle: rollups.middle, size: rollups.size, revision: rollups.revision })
    .from(rollups)
    .where(and(isOurs, sql`stale`))
    .orderBy(rollups.size)
    .limit(BLOCKS_AT_ONCE);

  let hasMore = stale.length === BLOCKS_AT_ONCE;
  for (const row of stale) {
    if (isBudgetSpent(services)) {
      hasMore = true;
      break;
    }
    const block = blockAround(row);
    const { digest, isWhole } = await pagesInMemory.run(async () =>
      row.size === SMALLEST_BLOCK
        ? { digest: await summarizeRun(services, accountId, block), isWhole: true }
        : await gather(services, accountId, partsOf(block)),
    );
    if (!isWhole) return;
    await db
      .update(rollups)
      .set({ ...packDigest(digest), stale: false })
      .where(and(isOurs, eq(rollups.middle, row.middle), eq(rollups.revision, row.revision)));
  }
  if (hasMore) await env.WORK_QUEUE.send({ topic: ROLLUPS_STALE, accountId });
}

/** Makes up for messages that the queue has lost. */
export async function requeueStaleRollups({ db, env }: Services): Promise<void> {
  const waiting = await db
    .selectDistinct({ accountId: rollups.accountId })
    .from(rollups)
    .where(sql`stale`)
    .limit(ACCOUNTS_AT_ONCE);
  await sendAll(
    env.WORK_QUEUE,
    waiting.map(({ accountId }) => ({ topic: ROLLUPS_STALE, accountId })),
  );
}

/** A block that is older as a whole has no names left to make again. */
function dropOlder({ db }: Services, accountId: string, before: number): Statement {
  return db
    .update(rollups)
    .set({ ...WITHOUT_NAMES, stale: sql`${rollups.lastAt} >= ${before}` })
    .where(and(eq(rollups.accountId, accountId), lt(rollups.namedSince, before)));
}

/** A large block may have trimmed the customer and kept their hosts, so the smallest ones in it are asked. */
function dropCustomer({ db }: Services, accountId: string, customerId: string): Statement {
  const part = alias(rollups, "part");
  const mayHoldCustomer = or(
    eq(part.stale, true),
    sql`instr(${part.named} -> '$.customers.rows', ${JSON.stringify(customerId)}) > 0`,
    sql`${part.named} ->> '$.customers.trimmed'`,
  );
  const isInside = and(
    eq(part.accountId, accountId),
    eq(part.size, SMALLEST_BLOCK),
    gt(part.middle, sql`${rollups.middle} - ${rollups.size} / 2`),
    lt(part.middle, sql`${rollups.middle} + ${rollups.size} / 2`),
  );
  const parts = db.select({ middle: part.middle }).from(part).where(and(isInside, mayHoldCustomer));
  return db
    .update(rollups)
    .set({ ...WITHOUT_NAMES, stale: true })
    .where(and(eq(rollups.accountId, accountId), or(eq(rollups.stale, true), exists(parts))));
}

/** Takes the places of the blocks that a follower may be making right now, from text that it read before. */
async function fenceOffUnfollowed({ db }: Services, accountId: string): Promise<Statement[]> {
  const cursor = await db.select().from(cursors).where(eq(cursors.accountId, accountId)).get();
  const blocks = cursor ? blocksEndingIn({ start: cursor.followed, end: cursor.size }) : [];
  const rows = blocks.map((block) => ({
    accountId,
    middle: middleOf(block),
    size: sizeOf(block),
    stale: true,
  }));
  return inInsertableParts(rows, rollups).map((some) =>
    db.insert(rollups).values(some).onConflictDoNothing(),
  );
}
