import { and, eq, isNull, or, sql } from "drizzle-orm";
import type Stripe from "stripe";
import type { Account } from "../../db/schema/accounts.ts";
import {
  type Customer,
  customers,
  type KnownSubscription,
  type OverageCharge,
  overageCharges,
} from "../../db/schema/billing.ts";
import type { Services } from "../../db/services.ts";
import { includesAddOn } from "../../plans/extras.ts";
import { findOffer, type Offer } from "../../plans/offers.ts";
import { DAY, SECOND } from "../../platform/clock.ts";
import { idOf } from "../../platform/stripe.ts";
import { findCustomer } from "./customers.ts";
import { isUnpaid, recognize } from "./subscriptions.ts";

/** Whoever has not subscribed again by then is taken to have chosen so. */
export const LAPSE_DAYS = 30;

/** The payments that have failed, as Stripe's events have reported them. */
export interface Arrears {
  readonly subscriptions: readonly KnownSubscription[];
  /** What the account has lost of late, because Stripe gave up on its subscription. */
  readonly lapsed: readonly Offer[];
  readonly overage: readonly OverageCharge[];
}

export async function arrearsOf(services: Services, account: Account): Promise<Arrears> {
  const customer = await findCustomer(services, account.id);
  if (!customer) return { subscriptions: [], lapsed: [], overage: [] };
  const overage = await services.db
    .select()
    .from(overageCharges)
    .where(and(eq(overageCharges.customerId, customer.id), eq(overageCharges.payment, "failed")))
    .orderBy(overageCharges.month);
  return {
    subscriptions: customer.subscriptions.filter(isUnpaid),
    lapsed: lapsedOf(customer, account),
    overage,
  };
}

function lapsedOf({ lapses }: Customer, { plan, addOns }: Account): Offer[] {
  const isLacking = ({ addOn }: Offer): boolean =>
    addOn ? !addOns.includes(addOn) && !includesAddOn(plan, addOn) : plan === "free";
  return Object.entries(lapses)
    .filter(([, endedAt]) => Date.now() - endedAt < LAPSE_DAYS * DAY)
    .flatMap(([offerId]) => findOffer(offerId) ?? [])
    .filter(isLacking);
}

/** Of a subscription that has ended. */
export async function recordLapse({ db }: Services, subscription: Stripe.Subscription): Promise<void> {
  const { customer, cancellation_details, ended_at } = subscription;
  const customerId = idOf(customer);
  if (!customerId || !ended_at || cancellation_details?.reason !== "payment_failed") return;
  const lapses = Object.fromEntries(
    recognize(subscription).map(({ offerId }) => [offerId, ended_at * SECOND]),
  );
  await db
    .update(customers)
    .set({ lapses: sql`json_patch(${customers.lapses}, ${JSON.stringify(lapses)})` })
    .where(eq(customers.id, customerId));
}

/** A paid or void invoice stays so, and a failure that is reported late changes nothing. */
export async function recordInvoicePayment(
  { db }: Services,
  { id, customer }: Stripe.Invoice,
  payment: NonNullable<OverageCharge["payment"]>,
): Promise<void> {
  const customerId = idOf(customer);
  if (!customerId) return;
  const isOpen = or(isNull(overageCharges.payment), eq(overageCharges.payment, "failed"));
  await db
    .update(overageCharges)
    .set({ payment })
    .where(and(eq(overageCharges.customerId, customerId), eq(overageCharges.invoiceId, id), isOpen));
}
