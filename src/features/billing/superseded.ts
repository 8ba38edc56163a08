import { eq } from "drizzle-orm";
import { accounts } from "../../db/schema/accounts.ts";
import { includesAddOn } from "../../plans/extras.ts";
import type { Billing } from "./provider.ts";
import { isInForce, type Subscription } from "./subscriptions.ts";

/**
 * An add-on that the plan has come to include, or a plan that an Enterprise contract has replaced, runs to the
 * end of the period that was paid for, and no further.
 */
export async function stopRenewingSuperseded(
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
    const isSuperseded = offer.addOn
      ? includesAddOn(account.plan, offer.addOn)
      : offer.plan !== undefined && account.plan === "enterprise";
    if (isSuperseded && endsAt === null)
      await stripe.subscriptions.update(id, { cancel_at_period_end: true });
  }
}
