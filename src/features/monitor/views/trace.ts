import { between, type Column, eq, type SQL } from "drizzle-orm";
import { isAmong } from "../../../db/database.ts";
import { type AccountHistory, type HistoryQuery, isOfKind, readPage } from "../../../db/history.ts";
import { type HistoryRow, history } from "../../../db/schema/history.ts";
import type { Run } from "../rollup/blocks.ts";

/** How many entries of the same session or agent are shown on each side of a decision. */
const NEIGHBOURS = 10;
const MAX_RELATED = 200;
const MAX_CHANGES = 50;
const MAX_THREADS = 5;

/** The entries that were asked for, and those around them. */
export interface Trace {
  readonly focus: readonly HistoryRow[];
  readonly around: readonly HistoryRow[];
  readonly nextCursor: string | null;
}

/** Follows entries through one run of an account's history. */
export class Tracer {
  readonly #source: AccountHistory;
  readonly #run: Run;

  constructor(source: AccountHistory, run: Run) {
    this.#source = source;
    this.#run = run;
  }

  /** A page of a session's, an agent's or the account's entries, and the changes among them. */
  async thread(belongs: SQL | undefined, limit: number, cursor: number | undefined): Promise<Trace> {
    const { rows, hasMore } = await this.#read(belongs, { end: cursor }, "newest first", limit);
    const [newest, oldest] = [rows[0], rows.at(-1)];
    if (!newest || !oldest) return { focus: [], around: [], nextCursor: null };
    const around = await this.#changes({ start: oldest.seq, end: cursor ?? newest.seq + 1 });
    return { focus: rows, around, nextCursor: hasMore ? String(oldest.seq) : null };
  }

  /** Some decisions, what people said of them, what came before and after, and the changes meanwhile. */
  async decisions(ids: readonly string[]): Promise<Trace> {
    const [decisions, answers] = await Promise.all([
      this.#lookUp(history.id, ids),
      this.#lookUp(history.aboutDecisionId, ids),
    ]);
    const threads = Map.groupBy(decisions, ({ sessionId, agentId }) => sessionId ?? `agent ${agentId}`);
    const neighbours = await Promise.all(
      [...threads.values()].slice(0, MAX_THREADS).map((rows) => this.#neighbours(rows)),
    );

    const focus = [...decisions, ...answers];
    const around = neighbours.flat();
    const seqs = [...focus, ...around].map(({ seq }) => seq);
    if (seqs.length > 0)
      around.push(...(await this.#changes({ start: Math.min(...seqs), end: Math.max(...seqs) })));
    return { focus, around, nextCursor: null };
  }

  /** In two steps: asked for these in order, SQLite would walk the whole ledger rather than sort a few. */
  async #lookUp(column: Column, ids: readonly string[]): Promise<HistoryRow[]> {
    const { db, where } = this.#source;
    const found = await db
      .select({ seq: history.seq })
      .from(history)
      .where(where(isAmong(column, ids)));
    const seqs = found.map(({ seq }) => seq).filter((seq) => seq >= this.#run.start && seq < this.#run.end);
    if (seqs.length === 0) return [];
    const conditions = [isAmong(history.seq, seqs)];
    return (await readPage(this.#source, { conditions, order: "oldest first", limit: MAX_RELATED })).rows;
  }

  /** `decisions` are of one session or agent, oldest first. */
  async #neighbours(decisions: readonly HistoryRow[]): Promise<HistoryRow[]> {
    const [first, last] = [decisions[0], decisions.at(-1)];
    if (!first || !last) return [];
    const [before, after] = await Promise.all([
      this.#read(threadOf(first), { end: first.seq }, "newest first", NEIGHBOURS),
      this.#read(threadOf(first), { start: last.seq + 1 }, "oldest first", NEIGHBOURS),
    ]);
    return [...before.rows, ...after.rows];
  }

  async #changes(run: Run): Promise<HistoryRow[]> {
    return (await this.#read(isOfKind("change"), run, "newest first", MAX_CHANGES)).rows;
  }

  /** The bounds are combined here, since an index serves only one on each side. */
  #read(
    condition: SQL | undefined,
    { start = 0, end = Number.POSITIVE_INFINITY }: { start?: number; end?: number | undefined },
    order: HistoryQuery["order"],
    limit: number,
  ): ReturnType<typeof readPage> {
    const isInside = between(history.seq, Math.max(start, this.#run.start), Math.min(end, this.#run.end) - 1);
    return readPage(this.#source, { conditions: [condition, isInside], order, limit });
  }
}

/** A decision that has neither a session nor an agent has the whole account's entries around it. */
function threadOf({ sessionId, agentId }: HistoryRow): SQL | undefined {
  if (sessionId !== null) return eq(history.sessionId, sessionId);
  return agentId === null ? undefined : eq(history.agentId, agentId);
}
