import { eq } from "drizzle-orm";
import { type Attempt, type Receiver, receivers } from "../../db/schema/webhooks.ts";
import type { Services } from "../../db/services.ts";
import { MAX_OPEN_CONNECTIONS } from "../../platform/outbound.ts";
import { send } from "./delivery/send.ts";
import { receiversOf } from "./receivers.ts";
import { testDelivery } from "./test-event.ts";

/** `error` is null where the receiver took the event. */
export interface ReceiverTrial extends Omit<Attempt, "at"> {
  readonly webhookId: string;
  readonly type: Receiver["type"];
}

/**
 * Sends each active receiver one test event now, without retries, and stores nothing. Six are tried at a
 * time, so a full account whose receivers all hang takes 50 seconds.
 */
export async function tryReceivers(services: Services, accountId: string): Promise<ReceiverTrial[]> {
  const waiting = (await receiversOf(services, accountId, eq(receivers.active, true))).entries();
  const trials: ReceiverTrial[] = [];
  const tryInTurn = async (): Promise<void> => {
    for (const [index, receiver] of waiting) {
      const { statusCode, durationMs, error } = await send(services, receiver, testDelivery(receiver));
      trials[index] = { webhookId: receiver.id, type: receiver.type, statusCode, durationMs, error };
    }
  };
  await Promise.all(Array.from({ length: MAX_OPEN_CONNECTIONS }, tryInTurn));
  return trials;
}
