import { and, eq, gte, inArray, isNotNull, lt } from "drizzle-orm";
import { catalogueRowOf } from "../../../db/archive/catalogue.ts";
import { NO_TEXT } from "../../../db/archive/store.ts";
import type { Match } from "../../../db/history/matches.ts";
import { segmentsIn } from "../../../db/history/pages.ts";
import { type AccountHistory, archivedSizeOf, type Run, readArchivedSize } from "../../../db/history.ts";
import { type HistoryRow, history, segments } from "../../../db/schema/history.ts";

/** Keeps one statement well inside D1's time limit. */
export const PAGE_ROWS = 1000;
const SEGMENTS_AT_ONCE = 4;

export interface Cleared {
  readonly count: number;
  /** The `start` for the next call. Undefined once the run has no such text left. */
  readonly next: number | undefined;
}

/**
 * Removes the text of a share of the matching entries. Their records stay. D1 comes first: a move to the
 * archive takes over what was cleared there, so no entry slips between the two.
 */
export async function clearText(source: AccountHistory, run: Run, match?: Match): Promise<Cleared> {
  const { count, mayBeMore } = await clearRows(source, run, match);
  if (mayBeMore) return { count, next: run.start };
  await clearUnlisted(source, run, match);
  const archived = await clearSegments(source, run, match);
  return { count: count + archived.count, next: archived.next };
}

/** The count leaves out copies of archived entries, which are counted there. */
async function clearRows(
  source: AccountHistory,
  { start, end }: Run,
  match: Match | undefined,
): Promise<{ count: number; mayBeMore: boolean }> {
  const { db, where } = source;
  const page = db
    .select({ seq: history.seq })
    .from(history)
    .where(
      where(gte(history.seq, start), lt(history.seq, end), match?.inDatabase, isNotNull(history.content)),
    )
    .orderBy(history.seq)
    .limit(PAGE_ROWS);
  const cleared = await db
    .update(history)
    .set(NO_TEXT)
    .where(where(inArray(history.seq, page)))
    .returning({ isRecent: gte(history.seq, archivedSizeOf(source)).mapWith(Boolean) });
  return {
    count: cleared.filter(({ isRecent }) => isRecent).length,
    mayBeMore: cleared.length === PAGE_ROWS,
  };
}

/** A move that crashed leaves a segment that is stored and not listed. Its entries were counted in D1. */
async function clearUnlisted(source: AccountHistory, run: Run, match: Match | undefined): Promise<void> {
  const start = await readArchivedSize(source);
  if (start < run.end && (await source.archive.has(start)))
    await source.archive.clearText(start, isIn(run, match));
}

function isIn({ start, end }: Run, match: Match | undefined): (row: HistoryRow) => boolean {
  return (row) => row.seq >= start && row.seq < end && (match?.test(row) ?? true);
}

async function clearSegments(source: AccountHistory, run: Run, match: Match | undefined): Promise<Cleared> {
  const { db, accountId, archive } = source;
  const query = { ...run, matching: [match], order: "oldest first" } as const;
  const found = await segmentsIn(source, query, SEGMENTS_AT_ONCE + 1);
  let count = 0;
  for (const { start, end } of found.slice(0, SEGMENTS_AT_ONCE)) {
    const { segment, cleared } = await archive.clearText(start, isIn(run, match));
    await db
      .update(segments)
      .set({ terms: catalogueRowOf(segment).terms })
      .where(and(eq(segments.accountId, accountId), eq(segments.endSeq, end)));
    count += cleared;
  }
  return { count, next: found[SEGMENTS_AT_ONCE]?.start };
}
