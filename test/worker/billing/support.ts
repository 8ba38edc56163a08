import { expect, inject, onTestFinished } from "vitest";
import { syncCatalog } from "../../../src/cli/billing/sync.ts";
import { customers } from "../../../src/db/schema/billing.ts";
import { unixSeconds } from "../../../src/platform/clock.ts";
import { openStripe } from "../../../src/platform/stripe.ts";
import { newStripeAccount } from "../../stand-ins/stripe/remote.ts";
import {
  anonymous,
  envWith,
  HARMLESS,
  inTurn,
  newAccount,
  runCronJob,
  services,
} from "../../support/service.ts";

export const WEBHOOK_SECRET = "whsec_of_the_tests";

/** The service with a Stripe account of its own, into which the catalog has been synced. */
export async function openShop() {
  const { url } = inject("stripe");
  const { key, play } = newStripeAccount(url);
  const env = envWith({
    SERVICE_STRIPE_KEY: key,
    SERVICE_STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
    SERVICE_STRIPE_URL: url,
  });
  const sdk = await openStripe(key, url);
  await syncCatalog(sdk);
  // The cron job would meet earlier tests' customers, who are not in this Stripe account.
  await services().db.delete(customers);
  onTestFinished(async () => expect(await play("violations")).toEqual([]));

  const takeEvents = (secret = WEBHOOK_SECRET, time = Date.now()) =>
    play("takeEvents", secret, unixSeconds(time));
  const post = ({ body, signature }) =>
    anonymous.with({ env }).post("/api/billing/webhook", body, { "stripe-signature": signature });

  async function send(event) {
    const { status, text } = await post(event);
    expect(status, `${event.type}: ${text}`).toBe(200);
  }

  /** Plays a scene, and delivers the events that follow from it. */
  async function happen(scene, ...args) {
    const result = await play(scene, ...args);
    for (const event of await takeEvents()) await send(event);
    return result;
  }

  return {
    env,
    sdk,
    play,
    takeEvents,
    post,
    send,
    happen,
    newOwner: async (terms) => (await newAccount(terms)).with({ env }),
    settle: () => runCronJob("settleCustomers", env),
    /** Resolves to the subscription's id. */
    subscribe: async (owner, order) => (await happen("pay", (await checkout(owner, order)).url)).subscription,
    changePlan: async (owner, plan) => happen("confirmChange", (await checkout(owner, { plan })).url),
  };
}

export const checkout = (owner, order) => owner.ok("POST", "/api/billing/checkout", order);
export const topOff = async (owner, packId) =>
  (await owner.ok("POST", "/api/credits/topoff", { packId })).checkoutUrl;
export const billingOf = (owner) => owner.read("/api/billing");
export const planOf = async (owner) => (await billingOf(owner)).plan;
export const creditsOf = async (owner) => (await billingOf(owner)).usage.credits;
export const ask = (owner) => owner.post("/api/authorize", { action: HARMLESS });
export const decide = (owner, times) => inTurn(times, () => owner.authorize(HARMLESS));
