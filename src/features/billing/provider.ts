import type Stripe from "stripe";
import type { Services } from "../../db/services.ts";
import { ApiError, notConfigured } from "../../platform/errors.ts";
import { logFault } from "../../platform/log.ts";
import { openStripe } from "../../platform/stripe.ts";

/** The actor of every change that a payment causes. */
export const STRIPE = "stripe";

export const PROVIDER_ERRORS = ["NOT_CONFIGURED", "UPSTREAM_ERROR"] as const;

export interface Billing extends Services {
  readonly stripe: Stripe;
  readonly webhookSecret: string;
}

export function isConfigured({ settings }: Services): boolean {
  return settings.SERVICE_STRIPE_KEY !== undefined && settings.SERVICE_STRIPE_WEBHOOK_SECRET !== undefined;
}

/** Any Stripe error during `work` becomes a 502. */
export async function withStripe<Result>(
  services: Services,
  work: (billing: Billing) => Promise<Result>,
): Promise<Result> {
  const { SERVICE_STRIPE_KEY: key, SERVICE_STRIPE_WEBHOOK_SECRET: webhookSecret } = services.settings;
  if (key === undefined) throw notConfigured("SERVICE_STRIPE_KEY", "Billing");
  // Without it a customer could pay, and would get nothing.
  if (webhookSecret === undefined) throw notConfigured("SERVICE_STRIPE_WEBHOOK_SECRET", "Billing");

  const stripe = await openStripe(key, services.settings.SERVICE_STRIPE_URL);
  try {
    return await work({ ...services, stripe, webhookSecret });
  } catch (fault) {
    if (!(fault instanceof stripe.errors.StripeError)) throw fault;
    logFault("stripe.failed", fault, { status: fault.statusCode, stripeRequestId: fault.requestId });
    throw new ApiError("UPSTREAM_ERROR", describeFault(fault.statusCode));
  }
}

function describeFault(status: number | undefined): string {
  const mayPass = status === undefined || status === 409 || status === 429 || status >= 500;
  return mayPass
    ? "Stripe cannot be reached. Nothing was charged; try again shortly."
    : `Stripe refused the request with status ${status}. Nothing was charged; the operator's log has the cause.`;
}
