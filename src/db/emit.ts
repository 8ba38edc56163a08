import type { StoredEvent } from "../events/event.ts";
import type { Env } from "../platform/env.ts";
import { logFault } from "../platform/log.ts";
import { EVENTS_STORED } from "../platform/work.ts";
import { type Database, runBatch, type Statement } from "./database.ts";
import { events } from "./schema/events.ts";
import type { Services } from "./services.ts";

/** Stores the events in one transaction with the statements that cause them, and then queues them. */
export async function emit(
  { env, db }: Pick<Services, "env" | "db">,
  raised: readonly StoredEvent[],
  cause: readonly Statement[] = [],
): Promise<void> {
  await runBatch(db, [...cause, ...raised.map((event) => storeEvent(db, event))]);
  for (const accountId of new Set(raised.map((event) => event.accountId))) {
    await announceEvents(env, accountId);
  }
}

/** For a cause that has a transaction of its own. Call `announceEvents` after it. */
export function storeEvent(db: Database, event: StoredEvent): Statement {
  return db.insert(events).values(event).onConflictDoNothing();
}

/** The events are stored by now, so a queue that is down only delays them until the next cron job. */
export async function announceEvents(env: Env, accountId: string): Promise<void> {
  try {
    await env.WORK_QUEUE.send({ topic: EVENTS_STORED, accountId });
  } catch (fault) {
    logFault("events.not_queued", fault, { accountId });
  }
}
