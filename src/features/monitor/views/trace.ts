import { has, isOfKind, isOrIsAbout, type Match } from "../../../db/history/matches.ts";
import {
  type HistoryPage,
  MAX_PAGE_BYTES,
  type PageQuery,
  readPage,
  type Selection,
} from "../../../db/history/pages.ts";
import { rowsWithin } from "../../../db/history/weight.ts";
import type { AccountHistory, Run } from "../../../db/history.ts";
import type { HistoryRow } from "../../../db/schema/history.ts";

/** How many entries of the same session or agent are shown on each side of a decision. */
const NEIGHBOURS = 10;
const MAX_RELATED = 400;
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
  async thread(belongs: Match | undefined, limit: number, cursor: number | undefined): Promise<Trace> {
    const { rows, next } = await this.#read(belongs, { end: cursor }, "newest first", limit);
    const [newest, oldest] = [rows[0], rows.at(-1)];
    const nextCursor = next?.toString() ?? null;
    if (!newest || !oldest) return { focus: [], around: [], nextCursor };
    const around = await this.#changes({ start: next ?? oldest.seq, end: cursor ?? newest.seq + 1 });
    return { focus: rows, around, nextCursor };
  }

  /** Some decisions, what people said of them, what came before and after, and the changes meanwhile. */
  async decisions(ids: readonly string[]): Promise<Trace> {
    const { rows: focus } = await this.#read(isOrIsAbout(this.#source, ids), {}, "oldest first", MAX_RELATED);
    const decisions = focus.filter(({ id }) => ids.includes(id));
    const threads = Map.groupBy(decisions, ({ sessionId, agentId }) => sessionId ?? `agent ${agentId}`);
    // One thread at a time, so that no more than one's large entries are loaded in vain.
    let around: HistoryRow[] = [];
    for (const rows of [...threads.values()].slice(0, MAX_THREADS))
      around = rowsWithin([...around, ...(await this.#neighbours(rows))], MAX_PAGE_BYTES);

    const seqs = [...focus, ...around].map(({ seq }) => seq);
    if (seqs.length > 0)
      around.push(...(await this.#changes({ start: Math.min(...seqs), end: Math.max(...seqs) })));
    return { focus, around, nextCursor: null };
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

  #read(
    match: Match | undefined,
    { start = 0, end = this.#run.end }: Selection,
    order: PageQuery["order"],
    limit: number,
  ): Promise<HistoryPage> {
    const run = { start: Math.max(start, this.#run.start), end: Math.min(end, this.#run.end) };
    return readPage(this.#source, { ...run, matching: [match], order, limit });
  }
}

/** A decision that has neither a session nor an agent has the whole account's entries around it. */
function threadOf({ sessionId, agentId }: HistoryRow): Match | undefined {
  if (sessionId !== null) return has("sessionId", sessionId);
  return agentId === null ? undefined : has("agentId", agentId);
}
