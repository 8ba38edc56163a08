import type Stripe from "stripe";
import type { KnownSubscription } from "../../db/schema/billing.ts";
import { findOffer, type Offer } from "../../plans/offers.ts";
import { SECOND } from "../../platform/clock.ts";
import { allOf, FULL_PAGE, TAGS } from "../../platform/stripe.ts";
import type { Billing } from "./provider.ts";

/** `past_due` counts: Stripe is still retrying the payment. */
const IN_FORCE: readonly string[] = ["active", "trialing", "past_due"];
const UNPAID: readonly string[] = ["past_due", "unpaid"];
const ENDED: readonly string[] = ["canceled", "incomplete_expired"];

export interface Subscription extends KnownSubscription {
  readonly itemId: string;
  readonly offer: Offer;
}

export function isInForce({ status }: KnownSubscription): boolean {
  return IN_FORCE.includes(status);
}

export function isUnpaid({ status }: KnownSubscription): boolean {
  return UNPAID.includes(status);
}

/** Whether one replaces the other: two plans, or the same add-on twice. */
export function areAlternatives(one: Offer, other: Offer): boolean {
  return one.plan ? other.plan !== undefined : one.addOn !== undefined && one.addOn === other.addOn;
}

/** The customer's subscriptions to our offers that have not ended, as Stripe has them now. */
export async function readSubscriptions({ stripe }: Billing, customer: string): Promise<Subscription[]> {
  const all = await allOf(stripe.subscriptions.list({ customer, limit: FULL_PAGE }));
  return all.filter(({ status }) => !ENDED.includes(status)).flatMap(recognize);
}

/** One for each of its items that is an offer of ours. */
export function recognize({
  id,
  status,
  items,
  cancel_at,
  cancel_at_period_end,
}: Stripe.Subscription): Subscription[] {
  return items.data.flatMap(({ id: itemId, price, quantity = 1, current_period_end }) => {
    const offer = findOffer(price.lookup_key) ?? findOffer(price.metadata?.[TAGS.offer]);
    if (!offer) return [];
    const end = cancel_at_period_end ? current_period_end : cancel_at;
    const times = { periodEndsAt: current_period_end * SECOND, endsAt: end ? end * SECOND : null };
    const cents = (price.unit_amount ?? offer.cents) * quantity;
    return [{ id, itemId, offer, offerId: offer.id, status, cents, ...times }];
  });
}
