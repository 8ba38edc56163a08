import { and, eq, isNull } from "drizzle-orm";
import { accounts } from "../../../db/schema/accounts.ts";
import { receivers } from "../../../db/schema/webhooks.ts";
import type { Services } from "../../../db/services.ts";
import type { StoredEvent } from "../../../events/event.ts";
import { isEntitled } from "../../../plans/entitlements.ts";
import { newDelivery, storeAndQueue } from "./queue.ts";

/** Makes a delivery of each event for each active receiver that is subscribed to its kind. */
export async function fanOut(
  services: Services,
  accountId: string,
  events: readonly StoredEvent[],
): Promise<void> {
  const active = await services.db
    .select({ receiver: receivers, subscriber: { plan: accounts.plan, addOns: accounts.addOns } })
    .from(receivers)
    .innerJoin(accounts, eq(accounts.id, receivers.accountId))
    .where(and(eq(receivers.accountId, accountId), eq(receivers.active, true), isNull(accounts.deletedAt)));
  const entitled = active.filter(({ subscriber }) => isEntitled(subscriber, "webhooks"));

  const rows = events.flatMap((event) =>
    entitled
      .filter(({ receiver }) => receiver.events.includes(event.kind))
      .map(({ receiver }) => newDelivery(receiver, event)),
  );
  await storeAndQueue(services, rows);
}
