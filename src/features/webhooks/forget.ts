import { and, eq, lt, type SQL, sql } from "drizzle-orm";
import { deleteAll, isAmong, runBatch } from "../../db/database.ts";
import { erasedAmong } from "../../db/history/lookups.ts";
import { historyOf } from "../../db/history.ts";
import { events } from "../../db/schema/events.ts";
import { deliveries } from "../../db/schema/webhooks.ts";
import type { Erasure, Services } from "../../db/services.ts";

/** Each names up to 100 decisions, and a page's ids must fit in one bound parameter. */
const EVENTS_AT_ONCE = 250;

const ERASED_SUMMARY = "The text of this event has been erased.";
const ERASED = "[erased]";

/** Each delivery holds a copy of its event. */
const COPIES = [events, deliveries] as const;

type Copy = (typeof COPIES)[number];

interface QuotingEvent {
  readonly id: string;
  readonly at: number;
  readonly decisionIds: readonly string[];
}

/** Events quote actions and name agents. */
export async function forgetEvents(services: Services, accountId: string, erasure: Erasure): Promise<void> {
  if (erasure.scope === "account") return;
  for (const table of COPIES) {
    const isErased =
      erasure.scope === "older"
        ? lt(table.at, erasure.before)
        : sql`${table.data} ->> 'customerId' = ${erasure.customerId}`;
    await deleteAll(services.db, table, and(eq(table.accountId, accountId), isErased));
  }
  if (erasure.scope === "customer") await blankQuotesOfErased(services, accountId);
}

/**
 * An event about several decisions, such as a campaign, names no customer and may concern others too.
 * So it stays, and is still delivered, with its ids and without its text.
 */
async function blankQuotesOfErased(services: Services, accountId: string): Promise<void> {
  const entries = historyOf(services.env, accountId);
  let last: QuotingEvent | undefined;
  do {
    const page = await quotingEventsAfter(services, accountId, last);
    const quoted = page.flatMap(({ decisionIds }) => decisionIds);
    const erased = await erasedAmong(entries, quoted);
    if (erased.size > 0) await blankQuotes(services, accountId, [...erased]);
    last = page.at(EVENTS_AT_ONCE - 1);
  } while (last);
}

function quotingEventsAfter(
  { db }: Services,
  accountId: string,
  last: QuotingEvent | undefined,
): Promise<QuotingEvent[]> {
  const decisionIds = sql`${events.data} -> 'decisionIds'`.mapWith((json): string[] => JSON.parse(json));
  const isLater = last && sql`(${events.at}, ${events.id}) > (${last.at}, ${last.id})`;
  return db
    .select({ id: events.id, at: events.at, decisionIds })
    .from(events)
    .where(and(quotesDecisions(events, accountId), isLater))
    .orderBy(events.at, events.id)
    .limit(EVENTS_AT_ONCE);
}

function blankQuotes({ db }: Services, accountId: string, decisionIds: readonly string[]): Promise<void> {
  const statements = COPIES.map((table) => {
    const data = sql`json_replace(${table.data},
      '$.summary', ${ERASED_SUMMARY}, '$.title', ${ERASED},
      '$.agentId', ${ERASED}, '$.agentIds', json_array())`;
    const quotesOne = sql`EXISTS (SELECT 1 FROM json_each(${table.data}, '$.decisionIds') AS quoted
      WHERE ${isAmong(sql`quoted.value`, decisionIds)})`;
    return db
      .update(table)
      .set({ data })
      .where(and(quotesDecisions(table, accountId), quotesOne));
  });
  return runBatch(db, statements);
}

/** An objective's events point at decisions too, but hold only figures. */
function quotesDecisions(table: Copy, accountId: string): SQL | undefined {
  return and(
    eq(table.accountId, accountId),
    sql`json_array_length(${table.data}, '$.decisionIds') > 0`,
    sql`${table.data} ->> 'slaId' IS NULL`,
    sql`${table.data} ->> 'summary' <> ${ERASED_SUMMARY}`,
  );
}
