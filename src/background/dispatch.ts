import { and, eq, inArray, isNull, lt } from "drizzle-orm";
import { announceEvents } from "../db/emit.ts";
import { events } from "../db/schema/events.ts";
import type { Services } from "../db/services.ts";
import type { StoredEvent } from "../events/event.ts";
import { SECOND } from "../platform/clock.ts";

const EVENTS_AT_ONCE = 50;
const ACCOUNTS_AT_ONCE = 500;

/** With a cron job every minute, nothing waits longer than 90 seconds. */
const STRANDED_AFTER = 15 * SECOND;

/** Shows an account's new events to every subscribing feature, and only then marks them as seen. */
export async function dispatchEvents(services: Services, accountId: string): Promise<void> {
  const { db, env, subscribers } = services;
  const rows = await db
    .select()
    .from(events)
    .where(and(eq(events.accountId, accountId), isNull(events.dispatchedAt)))
    .orderBy(events.at)
    .limit(EVENTS_AT_ONCE);
  if (rows.length === 0) return;

  // One subscriber's fault must not keep the events from the others.
  const outcomes = await Promise.allSettled(
    subscribers.map(({ onEvents }) => onEvents?.(services, accountId, rows as StoredEvent[])),
  );
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;

  const ids = rows.map(({ id }) => id);
  await db.update(events).set({ dispatchedAt: Date.now() }).where(inArray(events.id, ids));
  if (rows.length === EVENTS_AT_ONCE) await announceEvents(env, accountId);
}

export async function requeueStrandedEvents({ db, env }: Services): Promise<void> {
  const waiting = await db
    .selectDistinct({ accountId: events.accountId })
    .from(events)
    .where(and(isNull(events.dispatchedAt), lt(events.at, Date.now() - STRANDED_AFTER)))
    .limit(ACCOUNTS_AT_ONCE);
  for (const { accountId } of waiting) await announceEvents(env, accountId);
}
