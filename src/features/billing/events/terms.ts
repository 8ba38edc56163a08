import type { Account } from "../../../db/schema/accounts.ts";
import type { KnownSubscription } from "../../../db/schema/billing.ts";
import { retentionDaysOf } from "../../../plans/allowance.ts";
import { EXPORT_GRACE_DAYS, UNLIMITED } from "../../../plans/catalog.ts";
import type { AddOnId } from "../../../plans/entitlements.ts";
import { findOffer } from "../../../plans/offers.ts";
import { DAY } from "../../../platform/clock.ts";
import { PLAN_IDS, type PlanId } from "../../../platform/plan-ids.ts";
import { daysKept } from "../../evidence/index.ts";
import { isInForce } from "../subscriptions.ts";

type Grace = Pick<Account, "retentionGraceDays" | "retentionGraceUntil">;
export type Terms = Pick<Account, "plan" | "addOns"> & Partial<Grace>;

/**
 * An account's terms once its subscriptions have changed. Only the difference is applied, so a renewal
 * does not undo what the operator has granted, and no subscription overrides an Enterprise contract.
 */
export function termsAfter(
  account: Account,
  before: readonly KnownSubscription[],
  after: readonly KnownSubscription[],
): Terms {
  const was = paidFor(before);
  const is = paidFor(after);
  const keepsPlan = was.plan === is.plan || account.plan === "enterprise";
  const plan = keepsPlan ? account.plan : is.plan;

  const kept = account.addOns.filter((addOn) => is.addOns.includes(addOn) || !was.addOns.includes(addOn));
  const gained = is.addOns.filter((addOn) => !was.addOns.includes(addOn));
  return { plan, addOns: [...new Set([...kept, ...gained])], ...graceOnMoving(account, plan) };
}

function paidFor(subscriptions: readonly KnownSubscription[]): { plan: PlanId; addOns: AddOnId[] } {
  const offers = subscriptions.filter(isInForce).flatMap(({ offerId }) => findOffer(offerId) ?? []);
  return {
    plan: PLAN_IDS.findLast((id) => offers.some(({ plan }) => plan === id)) ?? "free",
    addOns: offers.flatMap(({ addOn }) => addOn ?? []),
  };
}

function graceOnMoving(account: Account, plan: PlanId): Grace | undefined {
  if (retentionDaysOf({ ...account, plan }) >= retentionDaysOf(account)) return undefined;
  const now = Date.now();
  return {
    retentionGraceDays: daysKept(account, now) ?? UNLIMITED,
    retentionGraceUntil: now + EXPORT_GRACE_DAYS * DAY,
  };
}
