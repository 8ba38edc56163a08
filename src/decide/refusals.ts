import type { Account } from "../db/schema/accounts.ts";
import { allowanceOf } from "../plans/allowance.ts";
import { PLANS } from "../plans/catalog.ts";
import { isoTime, startOfNextMonth } from "../platform/clock.ts";
import { ApiError } from "../platform/errors.ts";

export const MAX_OPEN_SESSIONS = 10_000;

export function tooManySessions(): ApiError {
  return new ApiError("CONFLICT", `The account has ${MAX_OPEN_SESSIONS} open sessions. End some first.`);
}

export function quotaSpent(account: Account): ApiError {
  const { included, overageCents, overageCap } = allowanceOf(account);
  const resetsAt = isoTime(startOfNextMonth(Date.now()));
  const message =
    overageCents === null
      ? `The ${PLANS[account.plan].name} plan's ${included} decisions for this month are used. Move to a paid plan`
      : `The account has reached its overage cap of ${overageCap} decisions. Raise overageCap, buy credits`;
  return new ApiError("PLAN_LIMIT_EXCEEDED", `${message}, or wait until ${resetsAt}.`, { resetsAt });
}
