import { gunzipSync, gzipSync } from "node:zlib";
import { and, eq, isNotNull, lt, not, type SQL, sql } from "drizzle-orm";
import { deleteAll, isAmong } from "../../../db/database.ts";
import { cursors } from "../../../db/schema/cursors.ts";
import { rollups } from "../../../db/schema/monitor.ts";
import type { Services } from "../../../db/services.ts";
import { accountPrefix, bucketOf, listAll } from "../../../platform/bucket.ts";
import { ARCHIVE_DUE } from "../../../platform/work.ts";
import { SMALLEST_ARCHIVED_BLOCK } from "./blocks.ts";

// Keeps roll-ups from filling D1 in the archive's place. Of the blocks of archived entries, the small ones
// are dropped, and the others keep their counts here and their names, which are most of them, in R2.

const BLOCKS_AT_ONCE = 24;
/** The most that one call deletes in R2. */
const KEYS_AT_ONCE = 1000;

/** No row has this revision. It is noted before the names are written, so that a crash leaves them findable. */
const BEING_WRITTEN = -1;

export const HAS_ARCHIVED_NAMES = sql<boolean>`${rollups.archivedRevision} IS ${rollups.revision}`;

/** An expression: the entry below which small blocks are no longer stored. */
export function archivedBlocksEnd({ db }: Services, accountId: string): SQL<number> {
  const archived = db
    .select({ archived: cursors.archived })
    .from(cursors)
    .where(eq(cursors.accountId, accountId));
  const size = sql.raw(String(SMALLEST_ARCHIVED_BLOCK));
  return sql`coalesce(${archived}, 0) / ${size} * ${size}`;
}

export async function archiveRollups(services: Services, accountId: string): Promise<void> {
  const { db, env } = services;
  const isArchived = and(
    eq(rollups.accountId, accountId),
    sql`${rollups.middle} + ${rollups.size} / 2 <= ${archivedBlocksEnd(services, accountId)}`,
  );
  await deleteAll(db, rollups, and(isArchived, lt(rollups.size, SMALLEST_ARCHIVED_BLOCK)));
  const due = await db
    .select({ middle: rollups.middle })
    .from(rollups)
    .where(and(isArchived, isNotNull(rollups.namedSince), not(HAS_ARCHIVED_NAMES)))
    .limit(BLOCKS_AT_ONCE);
  for (const { middle } of due) await moveNames(services, accountId, middle);
  if (due.length === BLOCKS_AT_ONCE) await env.WORK_QUEUE.send({ topic: ARCHIVE_DUE, accountId });
}

/** Null if they have been deleted since the row was read. */
export async function readArchivedNames(
  { env }: Services,
  accountId: string,
  middle: number,
): Promise<string | null> {
  const object = await bucketOf(env).get(keyOf(accountId, middle));
  if (!object) return null;
  const bytes = await object.arrayBuffer();
  return object.customMetadata?.fence ? null : gunzipSync(bytes).toString();
}

/** Call it after dropping blocks' names, before the erasure counts as done. */
export async function deleteOutdatedNames({ db, env }: Services, accountId: string): Promise<void> {
  const isOutdated = and(
    eq(rollups.accountId, accountId),
    sql`${rollups.archivedRevision} <> ${rollups.revision}`,
  );
  const outdated = await db
    .select({ middle: rollups.middle, archivedRevision: rollups.archivedRevision })
    .from(rollups)
    .where(isOutdated);
  for (let start = 0; start < outdated.length; start += KEYS_AT_ONCE) {
    const some = outdated.slice(start, start + KEYS_AT_ONCE);
    const middles = some.map(({ middle }) => middle);
    const { beingWritten = [], written = [] } = Object.groupBy(some, ({ archivedRevision }) =>
      archivedRevision === BEING_WRITTEN ? "beingWritten" : "written",
    );
    if (written.length > 0) await bucketOf(env).delete(written.map(({ middle }) => keyOf(accountId, middle)));
    for (const { middle } of beingWritten) await fenceOff(bucketOf(env), keyOf(accountId, middle));
    await db
      .update(rollups)
      .set({ archivedRevision: null })
      .where(and(isOutdated, isAmong(rollups.middle, middles)));
  }
}

/** Puts something new in the names' place, so that the conditional write of a slow writer fails. */
async function fenceOff(bucket: R2Bucket, key: string): Promise<void> {
  await bucket.put(key, gzipSync(crypto.randomUUID()), { customMetadata: { fence: "true" } });
}

/** A restored database does not know of the names that were written since, so no erasure would find them. */
export async function deleteUnlistedNames({ db, env }: Services, accountId: string): Promise<void> {
  const listed = await db
    .select({ middle: rollups.middle })
    .from(rollups)
    .where(and(eq(rollups.accountId, accountId), isNotNull(rollups.archivedRevision)));
  const kept = new Set(listed.map(({ middle }) => keyOf(accountId, middle)));
  for await (const { objects } of listAll(bucketOf(env), { prefix: prefixOf(accountId) })) {
    const unlisted = objects.map(({ key }) => key).filter((key) => !kept.has(key));
    if (unlisted.length > 0) await bucketOf(env).delete(unlisted);
  }
}

async function moveNames({ db, env }: Services, accountId: string, middle: number): Promise<void> {
  const isBlock = and(eq(rollups.accountId, accountId), eq(rollups.middle, middle));
  const key = keyOf(accountId, middle);
  const earlier = await bucketOf(env).head(key);
  const [block] = await db
    .update(rollups)
    .set({ archivedRevision: BEING_WRITTEN })
    .where(and(isBlock, isNotNull(rollups.named), not(HAS_ARCHIVED_NAMES)))
    .returning({ named: sql<string>`${rollups.named}`, size: rollups.size, revision: rollups.revision });
  if (!block) return;

  const { named, size, revision } = block;
  const onlyIf = earlier ? { etagMatches: earlier.etag } : { etagDoesNotMatch: "*" };
  if (!(await bucketOf(env).put(key, gzipSync(named), { onlyIf }))) return;
  const { meta } = await db
    .update(rollups)
    .set({ archivedRevision: revision, named: size === SMALLEST_ARCHIVED_BLOCK ? customersIn(named) : null })
    .where(and(isBlock, eq(rollups.revision, revision), isNotNull(rollups.archivedRevision)));
  const wasErasedMeanwhile = meta.changes === 0;
  if (wasErasedMeanwhile) await bucketOf(env).delete(key);
}

/** What an erasure needs in order to find a customer's blocks. */
function customersIn(named: string): string {
  const { customers }: { customers: { rows: [string][]; trimmed: boolean } } = JSON.parse(named);
  return JSON.stringify({ customers: { ...customers, rows: customers.rows.map(([id]) => [id, {}]) } });
}

function keyOf(accountId: string, middle: number): string {
  return `${prefixOf(accountId)}${middle}.json.gz`;
}

function prefixOf(accountId: string): string {
  return `${accountPrefix(accountId)}rollups/`;
}
