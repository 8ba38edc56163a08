import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { deleteAll } from "../../db/database.ts";
import { deliveries, type Receiver, receivers } from "../../db/schema/webhooks.ts";
import type { Services } from "../../db/services.ts";
import { Resource } from "../../http/resource.ts";
import { decrypt, encrypt } from "../../platform/encryption.ts";
import type { Settings } from "../../platform/settings.ts";

/** Spelt out, because SQLite uses a partial index only for a literal that matches its condition. */
export const IS_DEAD = sql`${deliveries.status} = 'dead-lettered'`;

/** Webhooks, and the Slack integration. */
export const storedReceivers = new Resource(receivers, { name: "webhook" });

export function addressedTo({ accountId, id }: Receiver): SQL | undefined {
  return and(eq(deliveries.accountId, accountId), eq(deliveries.receiverId, id));
}

/** Newest first. */
export function receiversOf({ db }: Services, accountId: string, condition: SQL): Promise<Receiver[]> {
  return db
    .select()
    .from(receivers)
    .where(and(eq(receivers.accountId, accountId), condition))
    .orderBy(desc(receivers.id));
}

/** Call it after deleting the receiver: there may be too many for that transaction. */
export function deleteDeliveries({ db }: Services, receiver: Receiver): Promise<void> {
  return deleteAll(db, deliveries, addressedTo(receiver));
}

/** Slack's URL is its credential, and many other receivers put one in theirs. */
export function encryptUrl(settings: Settings, receiverId: string, url: string): string {
  return encrypt(settings, ["webhook-url", receiverId], url);
}

export function urlOf(settings: Settings, { id, encryptedUrl }: Receiver): string {
  return decrypt(settings, ["webhook-url", id], encryptedUrl);
}

export function encryptSecret(settings: Settings, receiverId: string, secret: string): string {
  return encrypt(settings, ["webhook-secret", receiverId], secret);
}

export function secretOf(settings: Settings, { id, encryptedSecret }: Receiver): string | undefined {
  return encryptedSecret === null ? undefined : decrypt(settings, ["webhook-secret", id], encryptedSecret);
}

export interface DeliveryStanding {
  readonly activeReceivers: number;
  readonly deadLetters: number;
}

export async function deliveryStanding({ db }: Services, accountId: string): Promise<DeliveryStanding> {
  const [activeReceivers, deadLetters] = await Promise.all([
    db.$count(receivers, and(eq(receivers.accountId, accountId), eq(receivers.active, true))),
    db.$count(deliveries, and(eq(deliveries.accountId, accountId), IS_DEAD)),
  ]);
  return { activeReceivers, deadLetters };
}
