import * as z from "zod";
import { publicOrigin } from "../../../http/exchange.ts";
import { type Frozen, okWith, type Route, route } from "../../../http/route.ts";
import { PLANS, type Plan, PRICES_EFFECTIVE_DATE } from "../../../plans/catalog.ts";
import {
  ADD_ONS,
  CHARGES,
  CREDIT_PACKS,
  type Extra,
  FEATURE_ADD_ON_IDS,
  includesAddOn,
  PROFESSIONAL_SERVICES,
  RED_TEAM_ASSESSMENT,
} from "../../../plans/extras.ts";
import { CURRENCY, inDollars, OFFERS } from "../../../plans/offers.ts";
import { DISCONTINUED_TIERS, PLAN_IDS } from "../../../platform/plan-ids.ts";
import { BILLING_PAGE } from "../checkout.ts";
import { createCheckout, createRedTeamCheckout, topOffCredits } from "./buy.ts";
import { getBillingGuide } from "./guide.ts";

const NOTES: Readonly<Record<Plan["id"], string>> = {
  free: "Stops at its included decisions. The model judge uses your own model key.",
  developer: "Adds webhooks, credit packs and overage.",
  pro: "Adds signed receipts and ledger anchoring.",
  business: "Adds the org kill switch and continuous red-team monitoring.",
  enterprise: "Sold by annual contract, which sets the price, the included decisions and the retention.",
};

const apiCheckoutSchema = z
  .object({ method: z.string(), path: z.string(), body: z.record(z.string(), z.string()) })
  .describe("The request that answers with a link to pay, for an owner's key.");

const planSchema = z.object({
  id: z.enum(PLAN_IDS),
  name: z.string(),
  monthlyPrice: z.number().nullable(),
  yearlyPrice: z.number().nullable(),
  includedDecisions: z.int().describe("-1 means unlimited or contracted."),
  decisionPeriod: z.literal("month"),
  maxApiKeys: z.int().describe("-1 means unlimited."),
  auditRetentionDays: z.int().describe("-1 means contracted."),
  overagePerDecision: z.string().nullable().describe("Such as `$0.25`."),
  checkoutUrl: z.string().nullable(),
  annualCheckoutUrl: z.string().optional(),
  apiCheckout: apiCheckoutSchema.optional(),
  popular: z.boolean(),
  notes: z.string(),
});

const extraSchema = z.object({
  id: z.string(),
  name: z.string(),
  price: z.number(),
  maxPrice: z
    .number()
    .nullable()
    .describe("Above `price` for a range, and `null` for a price from there up."),
  charged: z.enum(CHARGES),
  includedWith: z.array(z.enum(PLAN_IDS)),
  soldBy: z.enum(["checkout", "sales"]),
  apiCheckout: apiCheckoutSchema.optional(),
});

export const getCatalog = route({
  name: "getCatalog",
  method: "GET",
  path: "/api/billing/plans",
  summary: "Read the plans, add-ons, credit packs and services, with their prices",
  access: "open",
  cors: true,
  response: okWith({
    currency: z.string(),
    billingModel: z.string(),
    effectiveDate: z.iso.date(),
    publicDocsUrl: z.string(),
    agentGuide: z.string().describe("The address of a plain-text guide to buying through the API."),
    termsUrl: z
      .string()
      .nullable()
      .describe("The terms that signup accepts. `null` if the operator has none."),
    plans: z.array(planSchema),
    addOns: z.array(extraSchema),
    creditPacks: z.array(
      z.object({ id: z.string(), credits: z.int(), price: z.number(), apiCheckout: apiCheckoutSchema }),
    ),
    professionalServices: z.array(extraSchema),
    usageUnits: z.object({ decision: z.string(), credit: z.string(), overage: z.string() }),
    deprecatedTiers: z
      .record(z.string(), z.enum(PLAN_IDS))
      .describe("Each old name, and the plan that it means."),
  }),
  handle(context) {
    const origin = publicOrigin(context);
    return {
      ok: true,
      currency: CURRENCY.toUpperCase(),
      billingModel: "A subscription with included decisions each month, then prepaid credits, then overage.",
      effectiveDate: PRICES_EFFECTIVE_DATE,
      publicDocsUrl: `${origin}/docs`,
      agentGuide: origin + getBillingGuide.path,
      termsUrl: context.services.settings.SERVICE_TERMS_URL ?? null,
      plans: Object.values(PLANS).map((plan) => describePlan(plan, origin)),
      addOns: ADD_ONS.map(describeExtra),
      creditPacks: CREDIT_PACKS.map((pack) => ({
        ...pack,
        apiCheckout: callOf(topOffCredits, { packId: pack.id }),
      })),
      professionalServices: PROFESSIONAL_SERVICES.map(describeExtra),
      usageUnits: {
        decision: "One action or scenario judged. Quotas go by UTC month, apart from the rate limits.",
        credit: "One prepaid decision, drawn after the included ones. Credits do not expire.",
        overage:
          "One decision beyond both, invoiced after the month at the price in force when it was drawn.",
      },
      deprecatedTiers: DISCONTINUED_TIERS,
    };
  },
});

function describePlan(plan: Plan, origin: string): z.output<typeof planSchema> {
  const { id, name, monthlyPrice, yearlyPrice, includedDecisions, maxApiKeys, auditRetentionDays } = plan;
  const page = `${origin}${BILLING_PAGE}?plan=${id}`;
  const waysToBuy = {
    checkoutUrl: `${page}&interval=month`,
    annualCheckoutUrl: `${page}&interval=year`,
    apiCheckout: callOf(createCheckout, { plan: id, interval: "month" }),
  };
  return {
    id,
    name,
    monthlyPrice,
    yearlyPrice,
    includedDecisions,
    decisionPeriod: "month",
    maxApiKeys,
    auditRetentionDays,
    overagePerDecision: plan.overageCents === null ? null : `$${inDollars(plan.overageCents)}`,
    ...(OFFERS.some((offer) => offer.plan === id) ? waysToBuy : { checkoutUrl: null }),
    popular: id === "pro",
    notes: NOTES[id],
  };
}

function describeExtra({
  id,
  name,
  price,
  maxPrice = price,
  charged,
}: Extra): Frozen<z.output<typeof extraSchema>> {
  const addOn = FEATURE_ADD_ON_IDS.find((each) => each === id);
  const includedWith = PLAN_IDS.filter((plan) => addOn && includesAddOn(plan, addOn));
  const listed = { id, name, price, maxPrice, charged, includedWith };
  if (addOn) return { ...listed, soldBy: "checkout", apiCheckout: callOf(createCheckout, { addOn }) };
  if (id !== RED_TEAM_ASSESSMENT.id) return { ...listed, soldBy: "sales" };
  const apiCheckout = callOf(createRedTeamCheckout, { assessmentType: "one_time" });
  return { ...listed, soldBy: "checkout", apiCheckout };
}

function callOf({ method, path }: Route, body: Record<string, string>): z.output<typeof apiCheckoutSchema> {
  return { method, path, body };
}
