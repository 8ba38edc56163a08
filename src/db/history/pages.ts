import { and, asc, between, desc, eq, gt, gte, lt, type SQL, sql } from "drizzle-orm";
import { type AccountHistory, archivedSizeOf, type Run } from "../history.ts";
import { type HistoryRow, history, segments } from "../schema/history.ts";
import type { Match } from "./matches.ts";
import { weightOf } from "./weight.ts";

// A page of a history, put together from D1 and the archive.

/** A reader holds a page several times over, beside a segment, and all readers share a Worker's 128 MB. */
export const MAX_PAGE_BYTES = 1_500_000;
/** Each takes a call to R2 and some 10 ms of CPU. */
const MAX_SEGMENTS_A_PAGE = 16;

export interface Selection {
  readonly start?: number | undefined;
  readonly end?: number | undefined;
  readonly matching?: readonly (Match | undefined)[];
}

export interface PageQuery extends Selection {
  readonly order: "oldest first" | "newest first";
  readonly limit: number;
  /** Of text, by `weightOf`. Only a page of one row can exceed it. */
  readonly maxBytes?: number;
}

export interface HistoryPage {
  readonly rows: HistoryRow[];
  /** The next page's `start`, or its `end` where the newest come first. Undefined after the last page. */
  readonly next: number | undefined;
}

/** A page is short, or even empty, where its rows are large or far apart in the archive. So go by `next`. */
export async function readPage(source: AccountHistory, query: PageQuery): Promise<HistoryPage> {
  const page = new PageBuilder(query);
  const { start = 0 } = query;
  if (query.order === "newest first") {
    const archivedSize = await addRecent(source, query, page);
    if (page.isOpen && start < archivedSize) await addArchived(source, query, archivedSize, page);
    return page;
  }
  for (let from = start; page.isOpen; ) {
    const archivedSize = await addRecent(source, { ...query, start: from }, page);
    if (archivedSize <= from) break;
    await addArchived(source, { ...query, start: from }, archivedSize, page);
    from = archivedSize;
  }
  return page;
}

/** Takes entries in the page's order, until one does not fit. */
class PageBuilder implements HistoryPage {
  readonly rows: HistoryRow[] = [];
  next: number | undefined;
  readonly #query: PageQuery;
  #bytes = 0;
  #segmentsRead = 0;

  constructor(query: PageQuery) {
    this.#query = query;
  }

  get isOpen(): boolean {
    return this.next === undefined;
  }

  /** How many of the entries with these sizes are worth loading. Their weight may be more. */
  roomFor(sizes: readonly number[]): number {
    let bytes = this.#bytes;
    let count = 0;
    for (const size of sizes) {
      bytes += size;
      if (!this.#canHold(this.rows.length + count + 1, bytes)) break;
      count += 1;
    }
    return count;
  }

  add(rows: readonly HistoryRow[]): void {
    for (const row of rows) {
      this.#bytes += weightOf(row.content);
      if (!this.#canHold(this.rows.length + 1, this.#bytes)) {
        this.closeBefore({ start: row.seq, end: row.seq + 1 });
        return;
      }
      this.rows.push(row);
    }
  }

  #canHold(count: number, bytes: number): boolean {
    const { limit, maxBytes = MAX_PAGE_BYTES } = this.#query;
    return count <= limit && (bytes <= maxBytes || count === 1);
  }

  /** Counts a segment, or tells that the page has read enough of them. */
  mayReadSegment(): boolean {
    return this.#segmentsRead++ < MAX_SEGMENTS_A_PAGE;
  }

  /** The next page begins with this run. */
  closeBefore({ start, end }: Run): void {
    this.next = this.#query.order === "oldest first" ? start : end;
  }
}

/**
 * Adds what D1 alone holds, and gives the archive's size at that moment. With the oldest first, it adds
 * nothing while the archive has entries that come before.
 */
async function addRecent(source: AccountHistory, query: PageQuery, page: PageBuilder): Promise<number> {
  const { db, where } = source;
  const { start = 0, end, matching = [], order, limit } = query;
  const conditions = matching.map((match) => match?.inDatabase);
  const ordering = order === "oldest first" ? asc(history.seq) : desc(history.seq);
  const archived = db.select({ size: archivedSizeOf(source) }).from(sql`(SELECT 1)`);
  // One bound on each side, since an index serves no more.
  const isInRun = and(
    gte(history.seq, sql`max(${start}, ${archivedSizeOf(source)})`),
    end === undefined ? undefined : lt(history.seq, end),
  );
  const [[before], found] = await db.batch([
    archived,
    db
      .select({ seq: history.seq, size: sql<number>`coalesce(octet_length(${history.content}), 0)` })
      .from(history)
      .where(where(isInRun, ...conditions))
      .orderBy(ordering)
      .limit(limit + 1),
  ]);
  const archivedSize = before?.size ?? 0;
  if (order === "oldest first" && start < archivedSize) return archivedSize;

  const seqs = found.slice(0, page.roomFor(found.map(({ size }) => size))).map(({ seq }) => seq);
  if (seqs.length > 0) {
    const [lowest, highest] = [Math.min(...seqs), Math.max(...seqs)];
    const isOnPage = where(between(history.seq, lowest, highest), ...conditions);
    const [[after], rows] = await db.batch([
      archived,
      db.select().from(history).where(isOnPage).orderBy(ordering),
    ]);
    const haveMoved = (after?.size ?? 0) > lowest;
    if (haveMoved) return addRecent(source, query, page);
    const loose = matching.filter((match) => match?.isLooseInDatabase);
    page.add(rows.filter((row) => loose.every((match) => match?.test(row))));
  }
  const leftOut = found[seqs.length];
  if (leftOut && page.isOpen) page.closeBefore({ start: leftOut.seq, end: leftOut.seq + 1 });
  return archivedSize;
}

async function addArchived(
  source: AccountHistory,
  query: PageQuery,
  archivedSize: number,
  page: PageBuilder,
): Promise<void> {
  const { start = 0, matching = [], order } = query;
  const end = Math.min(query.end ?? archivedSize, archivedSize);
  const isSelected = (row: HistoryRow): boolean =>
    row.seq >= start && row.seq < end && matching.every((match) => match?.test(row) ?? true);

  for (const run of await segmentsIn(source, { start, end, matching, order }, MAX_SEGMENTS_A_PAGE + 1)) {
    if (!page.mayReadSegment()) return page.closeBefore(run);
    const found = (await source.archive.read(run.start)).rows.filter(isSelected);
    if (order === "newest first") found.reverse();
    page.add(found);
    if (!page.isOpen) return;
  }
}

/** The segments that may hold what is selected. */
export async function segmentsIn(
  { db, accountId }: AccountHistory,
  { start, end, matching = [], order }: Run & Pick<PageQuery, "matching" | "order">,
  limit: number,
): Promise<Run[]> {
  if (start >= end) return [];
  const isOurs = eq(segments.accountId, accountId);
  const lastEnd: SQL = sql`coalesce(${db
    .select({ end: segments.endSeq })
    .from(segments)
    .where(and(isOurs, gte(segments.endSeq, end)))
    .orderBy(segments.endSeq)
    .limit(1)}, ${end})`;
  const isInRun = and(gt(segments.endSeq, start), sql`${segments.endSeq} <= ${lastEnd}`);
  return db
    .select({ start: segments.startSeq, end: segments.endSeq })
    .from(segments)
    .where(and(isOurs, isInRun, ...matching.map((match) => match?.inCatalogue)))
    .orderBy(order === "oldest first" ? asc(segments.endSeq) : desc(segments.endSeq))
    .limit(limit);
}
