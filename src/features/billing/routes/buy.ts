import * as z from "zod";
import { changeSettings } from "../../../db/changes.ts";
import { madeBy } from "../../../decide/caller.ts";
import type { CallerContext } from "../../../http/context.ts";
import { publicOrigin } from "../../../http/exchange.ts";
import { okWith, route } from "../../../http/route.ts";
import { allowanceOf } from "../../../plans/allowance.ts";
import { PLANS, UNLIMITED } from "../../../plans/catalog.ts";
import {
  CREDIT_PACKS,
  FEATURE_ADD_ON_IDS,
  type FeatureAddOnId,
  includesAddOn,
  RED_TEAM_ASSESSMENT,
} from "../../../plans/extras.ts";
import { INTERVALS, type Interval, recurringOfferId } from "../../../plans/offers.ts";
import { ApiError, invalid } from "../../../platform/errors.ts";
import { type PlanId, planName } from "../../../platform/plan-ids.ts";
import { OWNERS } from "../../../platform/roles.ts";
import { choice, optional } from "../../../platform/schemas.ts";
import { BILLING_PAGE, type Link, linkToBuy, openPortal } from "../checkout.ts";
import { findCustomer } from "../customers.ts";
import { PROVIDER_ERRORS, withStripe } from "../provider.ts";
import { isInForce } from "../subscriptions.ts";

/** Each call costs several of the operator's calls to Stripe, which has a rate limit of its own. */
const buying = { method: "POST", access: OWNERS, limits: { perKey: 30, window: "billing" } } as const;

const linkAnswer = okWith({
  url: z.string().describe("Stripe's page, for a person to open."),
  sessionId: z.string().optional().describe("Of a checkout."),
  portal: z
    .literal(true)
    .optional()
    .describe("The account already subscribes, so `url` leads to the portal."),
});

const intervalField = choice(INTERVALS, { monthly: "month", yearly: "year", annual: "year" });

export const createCheckout = route({
  ...buying,
  name: "createCheckout",
  path: "/api/billing/checkout",
  summary: "Get a link to subscribe to a plan or an add-on, or to change the plan",
  description: "Nothing changes until Stripe reports the payment. A new link ends the one before it.",
  errors: ["annual_unavailable", "CONFLICT", ...PROVIDER_ERRORS],
  body: z.strictObject({
    plan: optional(planName),
    addOn: optional(choice(FEATURE_ADD_ON_IDS)).describe("Instead of `plan`."),
    interval: optional(intervalField).describe("`month` by default."),
  }),
  response: linkAnswer,
  async handle(context) {
    const { plan, addOn, interval = "month" } = context.body;
    if (plan && addOn) throw invalid("addOn", "needs a checkout of its own, without plan");
    if (plan) return { ok: true, ...(await buyPlan(context, plan, interval)) };
    if (!addOn) throw invalid("plan", "is required, unless addOn is given");
    if (interval !== "month") throw invalid("interval", "must be month for an add-on");
    return { ok: true, ...(await buyAddOn(context, addOn)) };
  },
});

export const topOffCredits = route({
  ...buying,
  name: "topOffCredits",
  path: "/api/credits/topoff",
  summary: "Get a link to buy a pack of credits",
  description:
    "The credits are added when Stripe reports the payment. Compare the pack's price with the plan's " +
    "`overagePerDecision` first, which may be lower. An account with no limit on its decisions gets a 409.",
  requires: "credits",
  errors: ["CONFLICT", ...PROVIDER_ERRORS],
  body: z.strictObject({ packId: choice(CREDIT_PACKS.map(({ id }) => id)) }),
  response: okWith({ checkoutUrl: z.string() }),
  async handle(context) {
    if (allowanceOf(context.caller.account).included === UNLIMITED) {
      throw new ApiError(
        "CONFLICT",
        "The account has no limit on its decisions, so it would never use a credit.",
      );
    }
    return { ok: true, checkoutUrl: (await offerLink(context, context.body.packId)).url };
  },
});

export const createRedTeamCheckout = route({
  ...buying,
  name: "createRedTeamCheckout",
  path: "/api/redteam/checkout",
  summary: "Get a link to buy continuous monitoring or one red team assessment",
  errors: ["CONFLICT", ...PROVIDER_ERRORS],
  body: z.strictObject({ assessmentType: choice(["continuous", "one_time"], { "one-time": "one_time" }) }),
  response: linkAnswer,
  async handle(context) {
    const link =
      context.body.assessmentType === "continuous"
        ? await buyAddOn(context, "continuous_monitoring")
        : await offerLink(context, RED_TEAM_ASSESSMENT.id);
    return { ok: true, ...link };
  },
});

export const createPortalLink = route({
  ...buying,
  name: "createPortalLink",
  path: "/api/billing/portal",
  summary: "Get a link to Stripe's portal, to see invoices, change the card or cancel",
  errors: ["CONFLICT", ...PROVIDER_ERRORS],
  response: okWith({ url: z.string() }),
  async handle(context) {
    const url = await withStripe(context.services, async (billing) => {
      const customer = await findCustomer(billing, context.accountId);
      if (!customer)
        throw new ApiError("CONFLICT", "The account has bought nothing yet, so it has no portal.");
      return openPortal(billing, customer.id, publicOrigin(context) + BILLING_PAGE);
    });
    await recordLink(context, "portal.opened");
    return { ok: true, url };
  },
});

/** The change that follows is Stripe's, so this entry is what names the person. */
function recordLink(
  { services, caller, accountId }: CallerContext,
  name: string,
  details = {},
): Promise<void> {
  return changeSettings(services, { ...madeBy(caller), name, subjectId: accountId, details, statements: [] });
}

async function offerLink(context: CallerContext, offerId: string): Promise<Link> {
  const link = await linkToBuy(context, offerId);
  await recordLink(context, "checkout.opened", { offerId });
  return link;
}

function buyPlan(context: CallerContext, plan: PlanId, interval: Interval): Promise<Link> {
  if (plan === "free") {
    throw invalid("plan", `free needs no checkout. To return to it, cancel at POST ${createPortalLink.path}`);
  }
  if (plan === "enterprise") {
    throw invalid("plan", "enterprise is sold by annual contract. Contact the operator of this service");
  }
  if (context.caller.account.plan === "enterprise") {
    throw new ApiError("CONFLICT", "The account has an Enterprise contract. Ask the operator to change it.");
  }
  return offerLink(context, recurringOfferId(plan, interval));
}

async function buyAddOn(context: CallerContext, addOn: FeatureAddOnId): Promise<Link> {
  const { plan, addOns } = context.caller.account;
  if (includesAddOn(plan, addOn)) {
    throw new ApiError(
      "CONFLICT",
      `The ${PLANS[plan].name} plan includes ${addOn}, so there is nothing to buy.`,
    );
  }
  const offerId = recurringOfferId(addOn, "month");
  if (addOns.includes(addOn)) {
    const customer = await findCustomer(context.services, context.accountId);
    if (!customer?.subscriptions.some((each) => each.offerId === offerId && isInForce(each))) {
      throw new ApiError("CONFLICT", `The operator has granted ${addOn}, so there is nothing to buy.`);
    }
  }
  return offerLink(context, offerId);
}
