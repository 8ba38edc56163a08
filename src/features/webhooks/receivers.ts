import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { changeSettings } from "../../db/changes.ts";
import { deleteAll } from "../../db/database.ts";
import { deliveries, type Receiver, receivers } from "../../db/schema/webhooks.ts";
import type { Services } from "../../db/services.ts";
import { madeBy } from "../../decide/caller.ts";
import type { CallerContext } from "../../http/context.ts";
import { decrypt, encrypt } from "../../platform/encryption.ts";
import { notFound } from "../../platform/errors.ts";
import type { Settings } from "../../platform/settings.ts";

export function ownedBy(accountId: string, ...conditions: readonly SQL[]): SQL | undefined {
  return and(eq(receivers.accountId, accountId), ...conditions);
}

export function addressedTo({ accountId, id }: Receiver): SQL | undefined {
  return and(eq(deliveries.accountId, accountId), eq(deliveries.receiverId, id));
}

/** Newest first. */
export function receiversOf(
  { db }: Services,
  accountId: string,
  ...conditions: readonly SQL[]
): Promise<Receiver[]> {
  return db
    .select()
    .from(receivers)
    .where(ownedBy(accountId, ...conditions))
    .orderBy(desc(receivers.id));
}

export async function requireReceiver(
  { services, accountId }: CallerContext,
  id: string,
  ...conditions: readonly SQL[]
): Promise<Receiver> {
  const [receiver] = await receiversOf(services, accountId, eq(receivers.id, id), ...conditions);
  if (!receiver) throw notFound("webhook");
  return receiver;
}

export async function removeReceiver(
  { services, caller }: CallerContext,
  receiver: Receiver,
  changeName: string,
): Promise<void> {
  const { db } = services;
  const statements = [db.delete(receivers).where(eq(receivers.id, receiver.id))];
  await changeSettings(services, { ...madeBy(caller), name: changeName, subjectId: receiver.id, statements });
  await deleteAll(db, deliveries, addressedTo(receiver));
}

/** Slack's URL is its credential, and many other receivers put one in theirs. */
export function sealUrl(settings: Settings, receiverId: string, url: string): string {
  return encrypt(settings, ["webhook-url", receiverId], url);
}

export function urlOf(settings: Settings, { id, encryptedUrl }: Receiver): string {
  return decrypt(settings, ["webhook-url", id], encryptedUrl);
}

export function sealSecret(settings: Settings, receiverId: string, secret: string): string {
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
  // A literal, so that SQLite can use the partial index.
  const isDeadLetter = and(eq(deliveries.accountId, accountId), sql`status = 'dead-lettered'`);
  const [activeReceivers, deadLetters] = await Promise.all([
    db.$count(receivers, ownedBy(accountId, eq(receivers.active, true))),
    db.$count(deliveries, isDeadLetter),
  ]);
  return { activeReceivers, deadLetters };
}
