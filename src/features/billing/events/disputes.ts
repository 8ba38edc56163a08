import type Stripe from "stripe";
import type { Purchase } from "../../../db/schema/billing.ts";
import { allOf, FULL_PAGE } from "../../../platform/stripe.ts";
import type { Billing } from "../provider.ts";

type Outcome = NonNullable<Purchase["dispute"]>;

const WORST_FIRST: readonly Outcome[] = ["lost", "open", "won"];

/** Read afresh, since no status is final: a lost dispute can be appealed, and a payment disputed again. */
export async function readDispute({ stripe }: Billing, paymentId: string): Promise<Purchase["dispute"]> {
  const disputes = await allOf(stripe.disputes.list({ payment_intent: paymentId, limit: FULL_PAGE }));
  const outcomes = disputes.map(outcomeOf);
  return WORST_FIRST.find((outcome) => outcomes.includes(outcome)) ?? null;
}

function outcomeOf({ status, payment_method_details }: Stripe.Dispute): Outcome {
  switch (status) {
    case "won":
    case "warning_closed":
      return "won";
    case "lost":
      return "lost";
    case "prevented":
      // It was either blocked, or resolved by giving the money back.
      return payment_method_details?.card?.case_type === "block" ? "won" : "lost";
    default:
      return "open";
  }
}
