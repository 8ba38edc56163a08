import { sql } from "drizzle-orm";
import { type Database, openDatabase, type Statement } from "../../../db/database.ts";
import { allHistoryDatabases } from "../../../db/placement.ts";
import { accounts } from "../../../db/schema/accounts.ts";
import { LOST_ACCOUNT_DOMAIN } from "../../../db/schema/cursors.ts";
import { members } from "../../../db/schema/members.ts";
import type { Services } from "../../../db/services.ts";
import { UNLIMITED } from "../../../plans/catalog.ts";
import { findBucket, listAll } from "../../../platform/bucket.ts";
import { newId } from "../../../platform/ids.ts";
import { logFault } from "../../../platform/log.ts";

/** A bound value holds 2 MB. */
const IDS_AT_ONCE = 10_000;

/**
 * Marks for repair the accounts that have history somewhere and no row: those opened since the time of the
 * restore, and deleted ones whose history has come back. A store that is down must not keep the others shut.
 */
export async function findLostAccounts(services: Services): Promise<void> {
  const searches = [
    searchBucket(services),
    ...allHistoryDatabases(services.env).map((database) => searchHistory(services, openDatabase(database))),
  ];
  await Promise.all(
    searches.map((search) => search.catch((fault) => logFault("recovery.not_searched", fault))),
  );
}

/**
 * Stands in for a lost account, so that its ledger can be exported or deleted. It has no key, and its owner no
 * password until the operator sets one. It keeps all text, since its plan is unknown.
 */
export function placeholderFor(db: Database, accountId: string, version: number): Statement[] {
  const email = `${accountId}@${LOST_ACCOUNT_DOMAIN}`;
  const createdAt = Date.now();
  const terms = { plan: "free", auditRetentionDays: UNLIMITED } as const;
  const owner = { id: newId("mem"), accountId, email, name: email, role: "owner" } as const;
  return [
    db.insert(accounts).values({ id: accountId, email, passwordHash: "", version, createdAt, ...terms }),
    db.insert(members).values({ ...owner, createdAt, joinedAt: createdAt }),
  ];
}

async function searchBucket(services: Services): Promise<void> {
  const bucket = findBucket(services.env);
  if (!bucket) return;
  for await (const { delimitedPrefixes } of listAll(bucket, { prefix: "acc_", delimiter: "/" })) {
    await markUnknown(
      services,
      delimitedPrefixes.map((prefix) => prefix.slice(0, -1)),
    );
  }
}

/** It steps from one account to the next in the index, where DISTINCT might read every entry. */
async function searchHistory(services: Services, database: Database): Promise<void> {
  const found = await database.all<{ id: string }>(sql`
    WITH RECURSIVE owners (id) AS (
      SELECT min(account_id) FROM history
      UNION ALL
      SELECT (SELECT min(account_id) FROM history WHERE account_id > owners.id) FROM owners WHERE owners.id IS NOT NULL
    )
    SELECT id FROM owners WHERE id IS NOT NULL`);
  await markUnknown(
    services,
    found.map(({ id }) => id),
  );
}

async function markUnknown({ db }: Services, accountIds: readonly string[]): Promise<void> {
  for (let start = 0; start < accountIds.length; start += IDS_AT_ONCE) {
    const some = JSON.stringify(accountIds.slice(start, start + IDS_AT_ONCE));
    await db.run(sql`
      INSERT INTO cursors (account_id, size, recovery)
      SELECT value, 0, 'restored' FROM json_each(${some}) WHERE value NOT IN (SELECT id FROM accounts)
      ON CONFLICT DO NOTHING`);
  }
}
