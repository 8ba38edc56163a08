import type Stripe from "stripe";
import type { Account } from "../../db/schema/accounts.ts";
import type { CallerContext } from "../../http/context.ts";
import { publicOrigin } from "../../http/exchange.ts";
import { findOffer, type Offer } from "../../plans/offers.ts";
import { ApiError } from "../../platform/errors.ts";
import { allOf, FULL_PAGE, findPortalSettings, findPrice, TAGS } from "../../platform/stripe.ts";
import { customerIdOf } from "./customers.ts";
import { type Billing, withStripe } from "./provider.ts";
import { areAlternatives, isInForce, readSubscriptions, type Subscription } from "./subscriptions.ts";

export const BILLING_PAGE = "/console/billing";

export type Link = { url: string; sessionId: string } | { url: string; portal: true };

interface Order {
  readonly account: Account;
  readonly customer: string;
  readonly offer: Offer;
  readonly price: string;
  readonly returnUrl: string;
}

/** Where the caller pays for an offer: a checkout, or the portal if a subscription is to change instead. */
export function linkToBuy(context: CallerContext, offerId: string): Promise<Link> {
  const { account } = context.caller;
  const offer = findOffer(offerId);
  if (!offer) throw new Error(`The catalog has no offer ${offerId}`);
  const returnUrl = publicOrigin(context) + BILLING_PAGE;

  return withStripe(context.services, async (billing) => {
    const price = await requirePrice(billing, offer);
    const customer = await customerIdOf(billing, account);
    const order = { account, customer, offer, price, returnUrl };
    const held = offer.interval ? await readSubscriptions(billing, customer) : [];
    const current = held.filter(isInForce).find((each) => areAlternatives(each.offer, offer));
    if (!current) return openCheckout(billing, order);

    // Stripe refuses to confirm a change that changes nothing.
    const flow = current.offerId === offer.id ? undefined : planChange(current, order);
    return { url: await openPortal(billing, customer, returnUrl, flow), portal: true };
  });
}

export async function openPortal(
  { stripe }: Billing,
  customer: string,
  returnUrl: string,
  flow?: Stripe.BillingPortal.SessionCreateParams.FlowData,
): Promise<string> {
  const { url } = await stripe.billingPortal.sessions.create({
    customer,
    configuration: await findPortalSettings(stripe),
    return_url: returnUrl,
    flow_data: flow,
  });
  return url;
}

/** Newest first. */
export function openCheckoutsOf({ stripe }: Billing, customer: string): Promise<Stripe.Checkout.Session[]> {
  return allOf(stripe.checkout.sessions.list({ customer, status: "open", limit: FULL_PAGE }));
}

export async function expireCheckout({ stripe }: Billing, sessionId: string): Promise<void> {
  try {
    await stripe.checkout.sessions.expire(sessionId);
  } catch (fault) {
    // A parallel request may have expired it first.
    if ((await stripe.checkout.sessions.retrieve(sessionId)).status !== "expired") throw fault;
  }
}

async function requirePrice({ stripe }: Billing, { id, name, interval }: Offer): Promise<string> {
  const price = await findPrice(stripe, id);
  if (price) return price.id;
  if (interval === "year") {
    throw new ApiError("annual_unavailable", `The ${name} has no yearly price yet. Ask for a month.`);
  }
  const message = `Stripe has no price ${id}. The operator has to run \`gatehouse billing sync\`.`;
  throw new ApiError("NOT_CONFIGURED", message);
}

async function openCheckout(billing: Billing, order: Order): Promise<Link> {
  const { account, customer, offer, price, returnUrl } = order;
  const metadata = { [TAGS.account]: account.id, [TAGS.offer]: offer.id };
  const { id, url } = await billing.stripe.checkout.sessions.create({
    customer,
    client_reference_id: account.id,
    line_items: [{ price, quantity: 1 }],
    success_url: `${returnUrl}?checkout=success`,
    cancel_url: `${returnUrl}?checkout=cancelled`,
    metadata,
    // New Stripe accounts have it on. It makes Stripe the seller, and refuses products without a tax code.
    managed_payments: { enabled: false },
    ...(offer.interval
      ? { mode: "subscription", subscription_data: { metadata } }
      : { mode: "payment", payment_intent_data: { metadata } }),
  });
  if (!url) throw new ApiError("UPSTREAM_ERROR", "Stripe made a checkout without an address.");
  if (offer.interval) await expireOlderCheckouts(billing, order, id);
  return { url, sessionId: id };
}

/** A link lasts a day, so two could be paid. All but the newest are expired. */
async function expireOlderCheckouts(
  billing: Billing,
  { customer, offer }: Order,
  ours: string,
): Promise<void> {
  const rivals = (await openCheckoutsOf(billing, customer)).filter(({ metadata }) => {
    const other = findOffer(metadata?.[TAGS.offer]);
    return other !== undefined && areAlternatives(offer, other);
  });
  const place = rivals.findIndex(({ id }) => id === ours);
  if (place === -1) return;
  for (const { id } of rivals.slice(place + 1)) await expireCheckout(billing, id);
}

function planChange(
  { id, itemId }: Subscription,
  { price, returnUrl }: Order,
): Stripe.BillingPortal.SessionCreateParams.FlowData {
  return {
    type: "subscription_update_confirm",
    subscription_update_confirm: { subscription: id, items: [{ id: itemId, price, quantity: 1 }] },
    after_completion: { type: "redirect", redirect: { return_url: `${returnUrl}?checkout=success` } },
  };
}
