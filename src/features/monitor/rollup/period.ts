import { desc } from "drizzle-orm";
import { type AccountHistory, currentHistoryOf, during, type Period } from "../../../db/history.ts";
import { history } from "../../../db/schema/history.ts";
import type { Services } from "../../../db/services.ts";
import { cut, type Run } from "./blocks.ts";
import type { Dimension } from "./digest.ts";
import { type Gathered, gather } from "./gather.ts";

/** The digest of exactly the entries of a period, up to the last that was answered. */
export async function digestOf(
  services: Services,
  accountId: string,
  period: Period,
  dimensions: readonly Dimension[],
): Promise<Gathered> {
  const run = await runOf(await currentHistoryOf(services.env, accountId), period);
  return gather(services, accountId, cut(run), ["totals", ...dimensions]);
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
