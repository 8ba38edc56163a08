import * as z from "zod";
import { baseUrl } from "./values.ts";

export const billingSettings = {
  SERVICE_STRIPE_KEY: z
    .string()
    .regex(/^(?!pk_)[!-~]+$/, "must be a secret or restricted key of Stripe, not a publishable one")
    .optional()
    .describe(
      "A secret key of Stripe, or a restricted one that may write products, prices, customers, Checkout, the portal, subscriptions and invoices, and read disputes.",
    ),
  SERVICE_STRIPE_WEBHOOK_SECRET: z
    .string()
    .optional()
    .describe("The signing secret of Stripe's webhook endpoint. Billing needs both it and the key."),
  SERVICE_STRIPE_URL: baseUrl
    .refine(
      (url) => /^https?:\/\/[^/?#]+(\/v1)?$/i.test(url),
      "must have no path, like https://api.stripe.com",
    )
    .default("https://api.stripe.com")
    .describe("The address of Stripe's API."),
};
