import { and, between, desc, eq, type SQL, sql } from "drizzle-orm";
import { isBudgetSpent } from "../../../background/budget.ts";
import { isAmong } from "../../../db/database.ts";
import { parseEntry } from "../../../db/entries.ts";
import {
  type AccountHistory,
  currentHistoryOf,
  during,
  historyOf,
  type Period,
  readPage,
} from "../../../db/history.ts";
import { history } from "../../../db/schema/history.ts";
import { rollups } from "../../../db/schema/monitor.ts";
import type { Services } from "../../../db/services.ts";
import { cut, middleOf, partsOf, type Run, SMALLEST_BLOCK, sizeOf } from "./blocks.ts";
import { DIMENSIONS, type Dimension, NAMED, Rollup } from "./rollup.ts";
import { type StoredRollup, unpackRollup } from "./stored.ts";
import { summarize } from "./summarize.ts";
import { decisionsIn } from "./tally.ts";

/** How many entries one call reads from the history in place of blocks that are not stored yet. */
const MAX_ENTRIES_RECOUNTED = 2048;
/** Work with a budget can leave a block stale and come back to it. */
const MAX_RECOUNTED_ON_BUDGET = 128;

export interface RollupRead {
  readonly rollup: Rollup;
  /** False where too many blocks were missing, so that the roll-up leaves entries out. */
  readonly isWhole: boolean;
}

interface Piece {
  readonly run: Run;
  readonly rollup: Rollup;
}

type Block = StoredRollup & { readonly stale: boolean };

/**
 * Adds up runs that `cut` has made. A block that is missing or stale is recounted from its parts, and the
 * smallest from the history, so the result does not wait for the background work.
 */
export async function readRuns(
  services: Services,
  accountId: string,
  runs: readonly Run[],
  dimensions: readonly Dimension[] = DIMENSIONS,
): Promise<RollupRead> {
  const pieces: Piece[] = [];
  const loose = runs.filter((run) => sizeOf(run) < SMALLEST_BLOCK);
  let wanted = runs.filter((run) => sizeOf(run) >= SMALLEST_BLOCK);
  let isWhole = true;

  while (wanted.length > 0) {
    const blocks = await readBlocks(services, accountId, wanted, dimensions);
    const missing = wanted.filter((run) => blocks.get(middleOf(run))?.stale !== false);
    isWhole =
      missing.length === 0 || (missing.length + loose.length) * SMALLEST_BLOCK <= recountLimit(services);
    for (const run of wanted) {
      const block = blocks.get(middleOf(run));
      // A stale block still has its counts, which are better than nothing.
      if (block && (!block.stale || !isWhole)) pieces.push({ run, rollup: unpackRollup(block) });
    }
    if (!isWhole) break;
    loose.push(...missing.filter((run) => sizeOf(run) === SMALLEST_BLOCK));
    wanted = missing.filter((run) => sizeOf(run) > SMALLEST_BLOCK).flatMap(partsOf);
  }

  const read = NAMED.some((name) => dimensions.includes(name)) ? summarizeRun : summarizeRecords;
  for (const run of joined(loose)) pieces.push({ run, rollup: await read(services, accountId, run) });
  pieces.sort((first, second) => first.run.start - second.run.start);
  return { rollup: pieces.reduce((sum, { rollup }) => sum.append(rollup), new Rollup()), isWhole };
}

function recountLimit(services: Services): number {
  if (!services.usage) return MAX_ENTRIES_RECOUNTED;
  return isBudgetSpent(services) ? 0 : MAX_RECOUNTED_ON_BUDGET;
}

/** From the history itself, a page at a time, since entries can be large. */
export async function summarizeRun({ env }: Services, accountId: string, run: Run): Promise<Rollup> {
  const rollup = new Rollup();
  for (let next = run.start; next < run.end; ) {
    const { rows } = await readPage(historyOf(env, accountId), {
      conditions: [between(history.seq, next, run.end - 1)],
      order: "oldest first",
      limit: run.end - next,
    });
    rollup.append(summarize(rows.map(parseEntry)));
    next = (rows.at(-1)?.seq ?? run.end) + 1;
  }
  return rollup;
}

/** The counted dimensions need no text, and records are small enough for one query. */
async function summarizeRecords({ env }: Services, accountId: string, run: Run): Promise<Rollup> {
  const { db, where } = historyOf(env, accountId);
  const rows = await db
    .select({ record: history.record })
    .from(history)
    .where(where(between(history.seq, run.start, run.end - 1)))
    .orderBy(history.seq);
  return summarize(rows.map(({ record }) => parseEntry({ record, content: null })));
}

async function readBlocks(
  { db }: Services,
  accountId: string,
  blocks: readonly Run[],
  dimensions: readonly Dimension[],
): Promise<Map<number, Block>> {
  const unwanted = DIMENSIONS.filter((name) => !dimensions.includes(name)).map(
    (name) => sql`, ${`$.${name}`}`,
  );
  const wantedOf = (column: SQL): SQL<string | null> => sql`json_remove(${column}${sql.join(unwanted)})`;
  const rows = await db
    .select({
      middle: rollups.middle,
      stale: rollups.stale,
      counts: wantedOf(sql`${rollups.counts}`),
      named: wantedOf(sql`${rollups.named}`),
    })
    .from(rollups)
    .where(and(eq(rollups.accountId, accountId), isAmong(rollups.middle, blocks.map(middleOf))));
  return new Map(rows.map((row) => [row.middle, row]));
}

/** Runs that touch become one, which saves queries. */
function joined(runs: readonly Run[]): Run[] {
  const result: Run[] = [];
  for (const run of runs.toSorted((first, second) => first.start - second.start)) {
    const previous = result.at(-1)?.end === run.start ? result.pop() : undefined;
    result.push({ start: previous?.start ?? run.start, end: run.end });
  }
  return result;
}

/** What a view says about how complete its figures are. */
export interface Basis {
  readonly status: "ready" | "no_decisions" | "catching_up";
  readonly truncated: boolean;
}

/** The roll-up of exactly the entries of a period, up to the last that was answered. */
export async function rollupOf(
  services: Services,
  accountId: string,
  period: Period,
  dimensions: readonly Dimension[],
): Promise<{ rollup: Rollup; basis: Basis }> {
  const run = await runOf(await currentHistoryOf(services.env, accountId), period);
  const { rollup, isWhole } = await readRuns(services, accountId, cut(run), ["totals", ...dimensions]);
  const truncated = dimensions.some((dimension) => rollup.trimmed.has(dimension));
  const statusIfWhole = decisionsIn(rollup.totals) > 0 ? "ready" : "no_decisions";
  return { rollup, basis: { status: isWhole ? statusIfWhole : "catching_up", truncated } };
}

export async function runOf(source: AccountHistory, period: Period): Promise<Run> {
  const isInPeriod = source.where(during(source, period));
  const [[first], [last]] = await source.db.batch([
    source.db.select({ seq: history.seq }).from(history).where(isInPeriod).orderBy(history.seq).limit(1),
    source.db
      .select({ seq: history.seq })
      .from(history)
      .where(isInPeriod)
      .orderBy(desc(history.seq))
      .limit(1),
  ]);
  return first && last ? { start: first.seq, end: last.seq + 1 } : { start: 0, end: 0 };
}
