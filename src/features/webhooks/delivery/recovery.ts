import { and, eq, gt, inArray, isNotNull, isNull, lt, lte, min, type SQL } from "drizzle-orm";
import type { Statement } from "../../../db/database.ts";
import { deliveries, type Receiver } from "../../../db/schema/webhooks.ts";
import type { Services } from "../../../db/services.ts";
import type { DeliveryMessage } from "../../../platform/work.ts";
import { addressedTo } from "../receivers.ts";
import { enqueue, MESSAGE_COLUMNS } from "./queue.ts";
import { OVERDUE_AFTER } from "./schedule.ts";

const REQUEUED_AT_ONCE = 5000;

/** Requeues deliveries whose message was lost or whose attempt crashed. */
export async function requeueOverdueDeliveries(services: Services): Promise<void> {
  const { env } = services;
  const isOverdue = lt(deliveries.dueAt, Date.now() - OVERDUE_AFTER);
  await enqueue(env.DELIVERY_QUEUE, await messagesFor(services, isOverdue, gt(deliveries.attemptsLeft, 0)));
  await enqueue(
    env.DEAD_LETTER_QUEUE,
    await messagesFor(services, isOverdue, eq(deliveries.attemptsLeft, 0)),
  );
}

/** Across all accounts. */
export async function earliestDeliveryDueAt({ db }: Services): Promise<number | null> {
  const [earliest] = await db
    .select({ at: min(deliveries.dueAt) })
    .from(deliveries)
    .where(isNotNull(deliveries.dueAt));
  return earliest?.at ?? null;
}

/** Makes the deliveries held during a pause due. Call `queueDue` to send them before the next cron job. */
export function releaseHeld({ db }: Services, receiver: Receiver): Statement {
  const isHeld = and(inArray(deliveries.status, ["pending", "retrying"]), isNull(deliveries.dueAt));
  return db
    .update(deliveries)
    .set({ dueAt: Date.now() })
    .where(and(addressedTo(receiver), isHeld));
}

export async function queueDue(services: Services, receiver: Receiver): Promise<void> {
  const isDue = lte(deliveries.dueAt, Date.now());
  await enqueue(services.env.DELIVERY_QUEUE, await messagesFor(services, addressedTo(receiver), isDue));
}

function messagesFor(
  { db }: Services,
  ...conditions: readonly (SQL | undefined)[]
): Promise<DeliveryMessage[]> {
  return db
    .select(MESSAGE_COLUMNS)
    .from(deliveries)
    .where(and(...conditions))
    .orderBy(deliveries.dueAt)
    .limit(REQUEUED_AT_ONCE);
}
