import type Stripe from "stripe";
import * as z from "zod";
import { readBodyBytes } from "../../../http/body.ts";
import { okWith, route } from "../../../http/route.ts";
import { invalid } from "../../../platform/errors.ts";
import { idOf } from "../../../platform/stripe.ts";
import { recordInvoicePayment, recordLapse } from "../arrears.ts";
import { resumeOverageCollection } from "../overage/collection.ts";
import { type Billing, PROVIDER_ERRORS, withStripe } from "../provider.ts";
import { fulfil, recordRefund, refreshDispute } from "./purchases.ts";
import { refreshSubscriptions } from "./subscription-changed.ts";

const SIGNATURE = "Stripe-Signature";

const PAYMENTS = {
  "invoice.paid": "paid",
  "invoice.payment_failed": "failed",
  "invoice.voided": "void",
} as const;

export const receiveStripeEvent = route({
  name: "receiveStripeEvent",
  method: "POST",
  path: "/api/billing/webhook",
  summary: "Take an event from Stripe",
  description: "Only Stripe calls this. An event may come late, twice or out of order.",
  access: "open",
  headers: { [SIGNATURE]: "Stripe's signature of the body, at most five minutes old." },
  errors: ["VALIDATION_ERROR", "PAYLOAD_TOO_LARGE", "UNAVAILABLE", ...PROVIDER_ERRORS],
  ownBody: z.looseObject({}).describe("The event, as Stripe signed it."),
  response: okWith({}),
  async handle({ services, request }) {
    await withStripe(services, async (billing) =>
      handleEvent(billing, await verifiedEvent(billing, request)),
    );
    return { ok: true };
  },
});

async function verifiedEvent({ stripe, webhookSecret }: Billing, request: Request): Promise<Stripe.Event> {
  const body = await readBodyBytes(request);
  try {
    return await stripe.webhooks.constructEventAsync(
      body,
      request.headers.get(SIGNATURE) ?? "",
      webhookSecret,
    );
  } catch {
    throw invalid(SIGNATURE, "must be Stripe's signature of this event, at most five minutes old");
  }
}

async function handleEvent(billing: Billing, event: Stripe.Event): Promise<void> {
  switch (event.type) {
    case "checkout.session.completed":
    case "checkout.session.async_payment_succeeded": {
      const { id, mode, customer } = event.data.object;
      if (mode === "subscription") return refreshSubscriptions(billing, idOf(customer));
      return fulfil(billing, await billing.stripe.checkout.sessions.retrieve(id));
    }
    case "customer.subscription.created":
    case "customer.subscription.updated":
    case "customer.subscription.paused":
    case "customer.subscription.resumed":
      return refreshSubscriptions(billing, idOf(event.data.object.customer));
    case "invoice.paid":
    case "invoice.payment_failed":
    case "invoice.voided":
      await recordInvoicePayment(billing, event.data.object, PAYMENTS[event.type]);
      return refreshSubscriptions(billing, idOf(event.data.object.customer));
    case "customer.subscription.deleted": {
      const customerId = idOf(event.data.object.customer);
      await recordLapse(billing, event.data.object);
      await refreshSubscriptions(billing, customerId);
      if (customerId) await resumeOverageCollection(billing, customerId);
      return;
    }
    case "charge.refunded": {
      const paymentId = idOf(event.data.object.payment_intent);
      if (paymentId) await recordRefund(billing, paymentId, event.data.object.amount_refunded);
      return;
    }
    case "charge.dispute.created":
    case "charge.dispute.updated":
    case "charge.dispute.closed":
    case "charge.dispute.funds_reinstated": {
      const paymentId = idOf(event.data.object.payment_intent);
      if (paymentId) await refreshDispute(billing, paymentId);
    }
  }
}
