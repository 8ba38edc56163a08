import type { PlanId } from "../platform/plan-ids.ts";
import { PLANS, type Plan } from "./catalog.ts";
import {
  CREDIT_PACKS,
  FEATURE_ADD_ON_IDS,
  FEATURE_ADD_ONS,
  type FeatureAddOnId,
  RED_TEAM_ASSESSMENT,
} from "./extras.ts";

export const CURRENCY = "usd";
export const CENTS_IN_DOLLAR = 100;

export const INTERVALS = ["month", "year"] as const;
export type Interval = (typeof INTERVALS)[number];

/** One thing that checkout sells, at one price. */
export interface Offer {
  /** The lookup key of its price at Stripe. */
  readonly id: string;
  /** Offers of one product differ only in their interval. */
  readonly product: string;
  readonly name: string;
  readonly cents: number;
  /** Absent where it is paid once. */
  readonly interval?: Interval;
  readonly plan?: PlanId;
  readonly addOn?: FeatureAddOnId;
  readonly credits?: number;
}

export function recurringOfferId(product: PlanId | FeatureAddOnId, interval: Interval): string {
  return `${product}_${interval}`;
}

/** None for a plan that is free, or priced by contract. */
function offersOfPlan({ id: plan, name, monthlyPrice, yearlyPrice }: Plan): Offer[] {
  const prices = { month: monthlyPrice, year: yearlyPrice };
  return INTERVALS.flatMap((interval) => {
    const price = prices[interval];
    if (!price) return [];
    const id = recurringOfferId(plan, interval);
    return [{ id, product: plan, name: `${name} plan`, cents: price * CENTS_IN_DOLLAR, interval, plan }];
  });
}

function offerOfAddOn(addOn: FeatureAddOnId): Offer {
  const { name, price } = FEATURE_ADD_ONS[addOn];
  const id = recurringOfferId(addOn, "month");
  return { id, product: addOn, name, cents: price * CENTS_IN_DOLLAR, interval: "month", addOn };
}

function oneTimeOffer(id: string, name: string, price: number): Offer {
  return { id, product: id, name, cents: price * CENTS_IN_DOLLAR };
}

export const OFFERS: readonly Offer[] = [
  ...Object.values(PLANS).flatMap(offersOfPlan),
  ...FEATURE_ADD_ON_IDS.map(offerOfAddOn),
  ...CREDIT_PACKS.map(({ id, credits, price }) => ({
    ...oneTimeOffer(id, `${credits} credits`, price),
    credits,
  })),
  oneTimeOffer(RED_TEAM_ASSESSMENT.id, RED_TEAM_ASSESSMENT.name, RED_TEAM_ASSESSMENT.price),
];

export function findOffer(id: string | null | undefined): Offer | undefined {
  return OFFERS.find((offer) => offer.id === id);
}

/** Such as `0.25`. */
export function inDollars(cents: number): string {
  return (cents / CENTS_IN_DOLLAR).toFixed(2);
}
