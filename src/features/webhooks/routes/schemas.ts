import * as z from "zod";
import { DELIVERY_STATUSES, type Delivery, type Receiver } from "../../../db/schema/webhooks.ts";
import { EVENT_KINDS } from "../../../events/catalog.ts";
import { isoTime, isoTimeOrNull } from "../../../platform/clock.ts";
import { choice, count, timestamp } from "../../../platform/schemas.ts";

const eventKind = z.enum(EVENT_KINDS);

/** In a request. A kind that is named twice counts once. */
export const subscribedKinds = z
  .array(choice(EVENT_KINDS))
  .min(1)
  .overwrite((kinds) => [...new Set(kinds)]);

export const availableEvents = z.array(eventKind).describe("Every kind that can be subscribed to.");

export const receiverSchema = z.object({
  id: z.string(),
  events: z.array(eventKind),
  active: z.boolean(),
  createdAt: timestamp,
  deliveryCount: count.describe("Events delivered."),
  failureCount: count.describe("Events dead-lettered, and not replayed since."),
});

export function presentReceiver(receiver: Receiver): z.output<typeof receiverSchema> {
  const { id, events, active, createdAt, deliveryCount, failureCount } = receiver;
  return { id, events: [...events], active, createdAt: isoTime(createdAt), deliveryCount, failureCount };
}

export const deliverySchema = z.object({
  id: z.string().describe("Sent as `X-Service-Delivery` on every attempt."),
  webhookId: z.string(),
  event: eventKind,
  data: z.record(z.string(), z.unknown()),
  status: z.enum(DELIVERY_STATUSES),
  createdAt: timestamp.describe("When the event happened."),
  nextAttemptAt: timestamp.nullable().describe("`null` if none is planned, as while the webhook is paused."),
  attempts: z
    .array(
      z.object({
        at: timestamp,
        statusCode: z.int().nullable().describe("`null` if no reply came."),
        durationMs: z.number(),
        error: z.string().nullable(),
      }),
    )
    .describe("Oldest first."),
});

export function presentDelivery(delivery: Delivery): z.output<typeof deliverySchema> {
  return {
    id: delivery.id,
    webhookId: delivery.receiverId,
    event: delivery.kind,
    data: delivery.data,
    status: delivery.status,
    createdAt: isoTime(delivery.at),
    nextAttemptAt: delivery.attemptsLeft > 0 ? isoTimeOrNull(delivery.dueAt) : null,
    attempts: delivery.attempts.map((attempt) => ({ ...attempt, at: isoTime(attempt.at) })),
  };
}
