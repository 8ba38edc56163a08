import { and, eq, exists, lt, sql } from "drizzle-orm";
import { accounts } from "../../../db/schema/accounts.ts";
import { customers, type KnownSubscription } from "../../../db/schema/billing.ts";
import type { Services } from "../../../db/services.ts";
import type { Billing } from "../provider.ts";
import { areAlternatives, isInForce, readSubscriptions, type Subscription } from "../subscriptions.ts";
import { stopRenewingSuperseded } from "../superseded.ts";
import { changeAccount } from "./account-change.ts";
import { termsAfter } from "./terms.ts";

/** An event only says whose subscriptions to read again, so its age and its order do not matter. */
export async function refreshSubscriptions(billing: Billing, customerId: string | undefined): Promise<void> {
  if (!customerId) return;
  const [turn] = await billing.db
    .update(customers)
    .set({ readsBegun: sql`${customers.readsBegun} + 1` })
    .where(eq(customers.id, customerId))
    .returning({ accountId: customers.accountId, read: customers.readsBegun });
  if (!turn?.accountId) return;

  const subscriptions = await readSubscriptions(billing, customerId);
  await applyRead(billing, turn.accountId, turn.read, subscriptions.map(toKnown));
  await cancelReplaced(billing, subscriptions);
  await stopRenewingSuperseded(billing, turn.accountId, subscriptions);
}

function applyRead(
  services: Services,
  accountId: string,
  read: number,
  subscriptions: readonly KnownSubscription[],
): Promise<void> {
  const { db } = services;
  const isBehind = and(eq(customers.accountId, accountId), lt(customers.readApplied, read));

  return changeAccount(services, accountId, async (account) => {
    // A read with no changes makes no ledger entry, but is recorded so that older reads are discarded.
    const isKnown = eq(customers.subscriptions, subscriptions);
    const [, [customer]] = await db.batch([
      db.update(customers).set({ readApplied: read }).where(and(isBehind, isKnown)),
      db.select().from(customers).where(isBehind),
    ]);
    if (!customer) return undefined;

    const terms = termsAfter(account, customer.subscriptions, subscriptions);
    return {
      name: "billing.subscriptions_changed",
      subjectId: accountId,
      details: { plan: terms.plan, addOns: terms.addOns, subscriptions },
      condition: exists(db.select().from(customers).where(isBehind)),
      statements: [
        db.update(customers).set({ subscriptions, readApplied: read }).where(isBehind),
        db.update(accounts).set(terms).where(eq(accounts.id, accountId)),
      ],
    };
  });
}

/** Paying its old invoice would revive a lapsed subscription beside the one that has replaced it. */
async function cancelReplaced({ stripe }: Billing, subscriptions: readonly Subscription[]): Promise<void> {
  const inForce = subscriptions.filter(isInForce);
  for (const lapsed of subscriptions.filter((each) => !isInForce(each))) {
    const isReplaced = inForce.some(({ offer }) => areAlternatives(offer, lapsed.offer));
    if (isReplaced) await stripe.subscriptions.cancel(lapsed.id);
  }
}

function toKnown({ id, offerId, status, cents, periodEndsAt, endsAt }: Subscription): KnownSubscription {
  return { id, offerId, status, cents, periodEndsAt, endsAt };
}
