import { eq } from "drizzle-orm";
import { accounts } from "../../db/schema/accounts.ts";
import { includesAddOn } from "../../plans/extras.ts";
import type { Billing } from "./provider.ts";
import { isInForce, type Subscription } from "./subscriptions.ts";

/** An add-on that the plan has come to include runs to the end of the period that was paid for, and no further. */
export async function stopRenewingIncludedAddOns(
  { db, stripe }: Billing,
  accountId: string,
  subscriptions: readonly Subscription[],
): Promise<void> {
  const account = await db
    .select({ plan: accounts.plan })
    .from(accounts)
    .where(eq(accounts.id, accountId))
    .get();
  if (!account) return;
  for (const { id, offer, endsAt } of subscriptions.filter(isInForce)) {
    const isIncluded = offer.addOn !== undefined && includesAddOn(account.plan, offer.addOn);
    if (isIncluded && endsAt === null) await stripe.subscriptions.update(id, { cancel_at_period_end: true });
  }
}
