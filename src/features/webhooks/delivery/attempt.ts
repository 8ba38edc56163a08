import { and, eq, exists, gt, isNotNull, notExists, or, type SQL, sql } from "drizzle-orm";
import { isAmong, runBatch } from "../../../db/database.ts";
import {
  type Attempt,
  type Delivery,
  deliveries,
  type Receiver,
  receivers,
} from "../../../db/schema/webhooks.ts";
import type { Services } from "../../../db/services.ts";
import { logFault } from "../../../platform/log.ts";
import type { DeliveryMessage } from "../../../platform/work.ts";
import { enqueue } from "./queue.ts";
import { CLAIM_LIFETIME, MAX_ATTEMPTS, waitAfter } from "./schedule.ts";
import { type Outcome, send } from "./send.ts";

/**
 * A queue hands a consumer its next batch only when it has finished the last. So the batch ends once its
 * deliveries are claimed, and the attempts go on after it: a receiver that hangs delays nobody else.
 */
export async function consumeDeliveries(
  services: Services,
  batch: MessageBatch,
  context: ExecutionContext,
): Promise<void> {
  const messages = (batch as MessageBatch<DeliveryMessage>).messages.map(({ body }) => body);
  const claimed = await claim(services, messages);
  if (claimed.length === 0) return;

  const receiverIds = claimed.map(({ receiverId }) => receiverId);
  const active = await services.db
    .select()
    .from(receivers)
    .where(and(isAmong(receivers.id, receiverIds), eq(receivers.active, true)));
  for (const delivery of claimed) {
    const receiver = active.find(({ id }) => id === delivery.receiverId);
    const work = receiver ? attempt(services, receiver, delivery) : hold(services, delivery);
    context.waitUntil(
      work.catch((fault: unknown) => logFault("delivery.not_recorded", fault, { deliveryId: delivery.id })),
    );
  }
}

function atTurn(id: string, turn: number): SQL | undefined {
  return and(eq(deliveries.id, id), eq(deliveries.turn, turn));
}

function claim({ db }: Services, messages: readonly DeliveryMessage[]): Promise<Delivery[]> {
  const isNamed = or(...messages.map(({ deliveryId, turn }) => atTurn(deliveryId, turn))) ?? sql`false`;
  return db
    .update(deliveries)
    .set({ turn: sql`${deliveries.turn} + 1`, dueAt: Date.now() + CLAIM_LIFETIME })
    .where(and(isNamed, isNotNull(deliveries.dueAt), gt(deliveries.attemptsLeft, 0)))
    .returning();
}

/** Holds a delivery until its receiver is resumed. If that races, the claim expires and it is requeued. */
async function hold({ db }: Services, { id, turn, receiverId }: Delivery): Promise<void> {
  const resumed = db
    .select({ id: receivers.id })
    .from(receivers)
    .where(and(eq(receivers.id, receiverId), eq(receivers.active, true)));
  await db
    .update(deliveries)
    .set({ dueAt: null })
    .where(and(atTurn(id, turn), notExists(resumed)));
}

async function attempt(services: Services, receiver: Receiver, delivery: Delivery): Promise<void> {
  const outcome = await send(services, receiver, delivery);
  const { at, durationMs, statusCode, error } = outcome;
  const attempts = [...delivery.attempts, { at, durationMs, statusCode, error }];
  if (error === null) await recordSuccess(services, delivery, attempts);
  else await recordFailure(services, delivery, attempts, outcome);
}

async function recordSuccess(
  { db }: Services,
  { id, turn, receiverId }: Delivery,
  attempts: readonly Attempt[],
): Promise<void> {
  const isStillOurs = exists(db.select({ id: deliveries.id }).from(deliveries).where(atTurn(id, turn)));
  await runBatch(db, [
    db.update(deliveries).set({ status: "delivered", attempts, dueAt: null }).where(atTurn(id, turn)),
    db
      .update(receivers)
      .set({ deliveryCount: sql`${receivers.deliveryCount} + 1` })
      .where(and(eq(receivers.id, receiverId), isStillOurs)),
  ]);
}

async function recordFailure(
  { db, env }: Services,
  delivery: Delivery,
  attempts: readonly Attempt[],
  { isFinal, requestedWait }: Outcome,
): Promise<void> {
  const { id, turn } = delivery;
  const attemptsLeft = isFinal ? 0 : delivery.attemptsLeft - 1;
  const wait = attemptsLeft === 0 ? 0 : waitAfter(MAX_ATTEMPTS - attemptsLeft, requestedWait);
  await db
    .update(deliveries)
    .set({ status: "retrying", attempts, attemptsLeft, dueAt: Date.now() + wait })
    .where(atTurn(id, turn));
  await enqueue(
    attemptsLeft === 0 ? env.DEAD_LETTER_QUEUE : env.DELIVERY_QUEUE,
    [{ deliveryId: id, turn }],
    wait,
  );
}
