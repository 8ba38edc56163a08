import { and, eq, gte, max } from "drizzle-orm";
import type { Env } from "../../platform/env.ts";
import { type AccountHistory, archivedSizeOf, currentHistoryOf, type Period, type Run } from "../history.ts";
import { type HistoryRow, history, segments } from "../schema/history.ts";
import { hasId, IS_ERASED } from "./matches.ts";
import { type HistoryPage, readPage, type Selection } from "./pages.ts";

const ROWS_A_PAGE = 500;

/** All that is selected, oldest first, however many pages that takes. */
export async function* pagesOf(
  source: AccountHistory,
  selection: Selection,
  rowsAPage: number = ROWS_A_PAGE,
): AsyncGenerator<HistoryRow[]> {
  let start: number | undefined = selection.start ?? 0;
  while (start !== undefined) {
    const { rows, next }: HistoryPage = await readPage(source, {
      ...selection,
      start,
      order: "oldest first",
      limit: rowsAPage,
    });
    if (rows.length > 0) yield rows;
    start = next;
  }
}

/** The oldest entry that is selected. */
export async function findRow(source: AccountHistory, selection: Selection): Promise<HistoryRow | undefined> {
  for await (const [row] of pagesOf(source, selection, 1)) return row;
  return undefined;
}

export async function findEntry(env: Env, accountId: string, id: string): Promise<HistoryRow | undefined> {
  const source = await currentHistoryOf(env, accountId);
  const recent = await source.db
    .select()
    .from(history)
    .where(source.where(eq(history.id, id)))
    .get();
  return recent ?? findRow(source, { matching: [hasId(source, [id])] });
}

/** The ids of the selected entries. */
export async function idsOf(source: AccountHistory, selection: Selection): Promise<Set<string>> {
  const found = new Set<string>();
  for await (const rows of pagesOf(source, selection)) {
    for (const { id } of rows) found.add(id);
  }
  return found;
}

/** Those of these entries whose text has been removed. */
export async function erasedAmong(source: AccountHistory, ids: readonly string[]): Promise<Set<string>> {
  return ids.length === 0 ? new Set() : idsOf(source, { matching: [IS_ERASED, hasId(source, ids)] });
}

/** The run that a period covers, up to the last entry that has reached the history. */
export async function runOf(source: AccountHistory, { from, to }: Period): Promise<Run> {
  const [start, end] = await Promise.all([
    from === undefined ? 0 : firstSeqFrom(source, from),
    firstSeqFrom(source, to === undefined ? Number.MAX_SAFE_INTEGER : to + 1),
  ]);
  return { start, end: Math.max(start, end) };
}

/** The first entry of that time or later. Where there is none, the history's size. */
export async function firstSeqFrom(source: AccountHistory, time: number): Promise<number> {
  const { db, where, accountId, archive } = source;
  const [[segment], [recent], [sizes]] = await db.batch([
    db
      .select({ startSeq: segments.startSeq, firstAt: segments.firstAt })
      .from(segments)
      .where(and(eq(segments.accountId, accountId), gte(segments.lastAt, time)))
      .orderBy(segments.lastAt, segments.endSeq)
      .limit(1),
    db
      .select({ seq: history.seq })
      .from(history)
      .where(where(gte(history.at, time)))
      .orderBy(history.at, history.seq)
      .limit(1),
    db
      .select({ last: max(history.seq), archived: archivedSizeOf(source) })
      .from(history)
      .where(where()),
  ]);
  if (!segment) return recent?.seq ?? Math.max((sizes?.last ?? -1) + 1, sizes?.archived ?? 0);
  if (segment.firstAt >= time) return segment.startSeq;
  const { rows, endSeq } = await archive.read(segment.startSeq);
  return rows.find(({ at }) => at >= time)?.seq ?? endSeq;
}
