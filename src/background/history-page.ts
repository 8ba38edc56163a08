import { and, between, eq, gte, lt, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { type Entry, parseEntry } from "../db/entries.ts";
import { readPage } from "../db/history/pages.ts";
import { rowsWithin } from "../db/history/weight.ts";
import type { AccountHistory, Run } from "../db/history.ts";
import { type HistoryRow, history } from "../db/schema/history.ts";

// A page ends at the first of these limits, so that the features' work on it is bounded too.
export const MAX_FOLLOWED_AT_ONCE = 500;
/** Of the entries' text, and of the decisions that they are about, which the detectors load. */
const MAX_BYTES = 1_000_000;
/** A stop, a breach, a change or a person's answer may each have a feature look something up. */
const MAX_LOOKUPS = 50;

interface Page {
  readonly rows: readonly Pick<HistoryRow, "seq" | "record" | "content">[];
  readonly hasMore: boolean;
}

interface PageToFollow {
  readonly entries: Entry[];
  /** One past its last row. Not by that row's record, which tampering could point backwards. */
  readonly end: number;
  readonly hasMore: boolean;
}

/** The first entries of the run, which the features see at once. It has at least one, if there is any, and no gap. */
export async function pageToFollow(source: AccountHistory, run: Run): Promise<PageToFollow> {
  const recent = await pageInDatabase(source, run);
  // After a restore, entries that have yet to be followed can be in the archive.
  const page = recent.rows[0]?.seq === run.start ? recent : await pageAnywhere(source, run);
  const firstSeq = page.rows[0]?.seq ?? run.end;
  const unbroken = page.rows.filter(({ seq }, index) => seq === firstSeq + index);
  const rows = rowsWithin(unbroken, MAX_BYTES);
  const hasMore = page.hasMore || rows.length < page.rows.length;
  return { entries: rows.map(parseEntry), end: firstSeq + rows.length, hasMore };
}

async function pageInDatabase({ db, where }: AccountHistory, { start, end }: Run): Promise<Page> {
  const subject = alias(history, "subject");
  const isNotable = sql`coalesce(${history.observed}, ${history.decision}) <> 'allow' OR ${history.kind} = 'change' OR ${subject.seq} IS NOT NULL`;
  const costs = await db
    .select({
      seq: history.seq,
      bytes: sql<number>`coalesce(octet_length(${history.content}), 0) + coalesce(octet_length(${subject.content}), 0)`,
      lookups: sql<number>`max(coalesce(${isNotable}, 0), coalesce(json_array_length(${history.record}, '$.breaches'), 0))`,
    })
    .from(history)
    .leftJoin(subject, and(eq(subject.accountId, history.accountId), eq(subject.id, history.aboutDecisionId)))
    .where(where(gte(history.seq, start), lt(history.seq, end)))
    .orderBy(history.seq)
    .limit(MAX_FOLLOWED_AT_ONCE + 1);

  const total = { entries: 0, bytes: 0, lookups: 0 };
  for (const { bytes, lookups } of costs) {
    if (total.entries >= MAX_FOLLOWED_AT_ONCE || total.bytes >= MAX_BYTES || total.lookups >= MAX_LOOKUPS)
      break;
    total.entries += 1;
    total.bytes += bytes;
    total.lookups += lookups;
  }
  const last = costs[total.entries - 1];
  if (!last) return { rows: [], hasMore: false };

  const rows = await db
    .select({ seq: history.seq, record: history.record, content: history.content })
    .from(history)
    .where(where(between(history.seq, start, last.seq)))
    .orderBy(history.seq);
  return { rows, hasMore: costs.length > total.entries };
}

/** Without the database's count of look-ups, so it takes no more entries than could each need one. */
async function pageAnywhere(source: AccountHistory, run: Run): Promise<Page> {
  const query = { ...run, order: "oldest first", limit: MAX_LOOKUPS, maxBytes: MAX_BYTES } as const;
  const { rows, next } = await readPage(source, query);
  return { rows, hasMore: next !== undefined };
}
