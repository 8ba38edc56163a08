import { desc, eq } from "drizzle-orm";
import * as z from "zod";
import { callAccount } from "../../../db/account/api.ts";
import type { Account } from "../../../db/schema/accounts.ts";
import {
  type Customer,
  type KnownSubscription,
  overageCharges,
  PAYMENT_OUTCOMES,
  type Purchase,
  purchases,
} from "../../../db/schema/billing.ts";
import type { Services } from "../../../db/services.ts";
import { okWith, route } from "../../../http/route.ts";
import { retentionDaysOf } from "../../../plans/allowance.ts";
import { UNLIMITED } from "../../../plans/catalog.ts";
import { ADD_ON_IDS } from "../../../plans/entitlements.ts";
import { findOffer, INTERVALS } from "../../../plans/offers.ts";
import { isoTime, isoTimeOrNull } from "../../../platform/clock.ts";
import { PLAN_IDS } from "../../../platform/plan-ids.ts";
import { READERS } from "../../../platform/roles.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import { usageSummaryFields, usageSummaryOf } from "../../accounts/index.ts";
import { daysKept } from "../../evidence/index.ts";
import { findCustomer } from "../customers.ts";
import { isConfigured } from "../provider.ts";
import { isInForce } from "../subscriptions.ts";

const PURCHASES_SHOWN = 100;

const subscriptionSchema = z.object({
  id: z.string(),
  plan: z.enum(PLAN_IDS).nullable(),
  addOn: z.enum(ADD_ON_IDS).nullable(),
  interval: z.enum(INTERVALS).nullable(),
  amountCents: count.nullable().describe("For each interval, before discounts and tax."),
  status: z.string().describe("Stripe's, such as `active`, `past_due` or `unpaid`."),
  inForce: z.boolean(),
  periodEndsAt: timestamp,
  endsAt: timestamp.nullable().describe("When a cancellation takes effect."),
});

const purchaseSchema = z.object({
  sessionId: z.string(),
  offerId: z.string(),
  credits: count,
  amountCents: count,
  refundedCents: count,
  dispute: z.enum(["open", "won", "lost"]).nullable(),
  createdAt: timestamp,
});

const overageSchema = z.object({
  month: z.string(),
  decisions: count,
  priceCents: count,
  amountCents: count,
  invoiceId: z.string().nullable().describe("Stripe's, once it is invoiced."),
  payment: z
    .enum(PAYMENT_OUTCOMES)
    .nullable()
    .describe("How its invoice stands, once Stripe has tried to collect it."),
});

const graceSchema = z.object({ retentionDays: z.int(), until: timestamp });

export const getBilling = route({
  name: "getBilling",
  method: "GET",
  path: "/api/billing",
  summary: "Read the account's subscriptions, purchases and overage",
  description: "As Stripe's events have reported them. It answers while Stripe is down, or not set up.",
  access: READERS,
  response: okWith({
    configured: z.boolean().describe("Whether the operator has set up Stripe."),
    hasPortal: z.boolean(),
    plan: z.enum(PLAN_IDS),
    addOns: z.array(z.enum(ADD_ON_IDS)),
    usage: z.object(usageSummaryFields),
    subscriptions: z.array(subscriptionSchema),
    purchases: z.array(purchaseSchema).describe(`The newest ${PURCHASES_SHOWN}.`),
    overage: z.array(overageSchema).describe("By month and price, newest first."),
    retentionGrace: graceSchema
      .nullable()
      .describe("After a downgrade: the longer retention that still holds."),
  }),
  async handle({ services, caller: { account } }) {
    const [customer, usage, bought] = await Promise.all([
      findCustomer(services, account.id),
      usageSummaryOf(services, account),
      services.db
        .select()
        .from(purchases)
        .where(eq(purchases.accountId, account.id))
        .orderBy(desc(purchases.createdAt))
        .limit(PURCHASES_SHOWN),
    ]);
    return {
      ok: true,
      configured: isConfigured(services),
      hasPortal: isConfigured(services) && customer !== undefined,
      plan: account.plan,
      addOns: account.addOns,
      usage,
      subscriptions: customer?.subscriptions.map(describeSubscription) ?? [],
      purchases: bought.map(describePurchase),
      overage: await overageOf(services, account.id, customer),
      retentionGrace: graceOf(account),
    };
  },
});

function describeSubscription(subscription: KnownSubscription): z.output<typeof subscriptionSchema> {
  const { id, offerId, status, periodEndsAt, endsAt } = subscription;
  const { plan = null, addOn = null, interval = null, cents = null } = findOffer(offerId) ?? {};
  const amountCents = subscription.cents ?? cents;
  const times = { periodEndsAt: isoTime(periodEndsAt), endsAt: isoTimeOrNull(endsAt) };
  return { id, plan, addOn, interval, amountCents, status, inForce: isInForce(subscription), ...times };
}

function describePurchase(purchase: Purchase): z.output<typeof purchaseSchema> {
  const { sessionId, offerId, credits, cents, refundedCents, dispute, createdAt } = purchase;
  return {
    sessionId,
    offerId,
    credits,
    amountCents: cents,
    refundedCents,
    dispute,
    createdAt: isoTime(createdAt),
  };
}

async function overageOf(
  { db, env }: Services,
  accountId: string,
  customer: Customer | undefined,
): Promise<z.output<typeof overageSchema>[]> {
  const lines = await callAccount(env, accountId, (account) => account.overage());
  const charges = customer
    ? await db.select().from(overageCharges).where(eq(overageCharges.customerId, customer.id))
    : [];
  return lines.toReversed().map(({ month, decisions, priceCents }) => {
    const charge = charges.find((each) => each.month === month && each.priceCents === priceCents);
    return {
      month,
      decisions,
      priceCents,
      amountCents: decisions * priceCents,
      invoiceId: charge?.invoiceId ?? null,
      payment: charge?.payment ?? null,
    };
  });
}

function graceOf(account: Account): z.output<typeof graceSchema> | null {
  const retentionDays = daysKept(account, Date.now()) ?? UNLIMITED;
  if (account.retentionGraceUntil === null || retentionDays === retentionDaysOf(account)) return null;
  return { retentionDays, until: isoTime(account.retentionGraceUntil) };
}
