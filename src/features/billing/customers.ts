import { eq } from "drizzle-orm";
import type { Account } from "../../db/schema/accounts.ts";
import { type Customer, customers } from "../../db/schema/billing.ts";
import type { Services } from "../../db/services.ts";
import { MINUTE } from "../../platform/clock.ts";
import { TAGS } from "../../platform/stripe.ts";
import { nextSettlement } from "./overage/charges.ts";
import type { Billing } from "./provider.ts";

export function findCustomer({ db }: Services, accountId: string): Promise<Customer | undefined> {
  return db.select().from(customers).where(eq(customers.accountId, accountId)).get();
}

/** The id of the account's Stripe customer, who is created on first use. */
export async function customerIdOf(billing: Billing, { id: accountId, email }: Account): Promise<string> {
  const known = await findCustomer(billing, accountId);
  if (known) return known.id;

  const now = Date.now();
  const { id } = await billing.stripe.customers.create(
    { email, metadata: { [TAGS.account]: accountId } },
    // Parallel requests share a key. It changes each minute, because Stripe replays a failure for a day.
    { idempotencyKey: `customer:${accountId}:${Math.floor(now / MINUTE)}` },
  );
  const stored = await billing.db
    .insert(customers)
    .values({ id, accountId, settleAt: nextSettlement(now), createdAt: now })
    .onConflictDoUpdate({ target: customers.accountId, set: { accountId } })
    .returning({ id: customers.id })
    .get();
  return stored.id;
}
