import * as z from "zod";
import type { Account } from "../../../db/schema/accounts.ts";
import { allowanceOf } from "../../../plans/allowance.ts";
import { UNLIMITED } from "../../../plans/catalog.ts";
import { CENTS_IN_DOLLAR } from "../../../plans/offers.ts";
import { DAY, isoTime } from "../../../platform/clock.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import type { usageSummaryFields } from "../../accounts/index.ts";
import { monthAround } from "./consumption.ts";
import { type Fields, rounded } from "./figures.ts";

export const dollars = z.number().describe("In US dollars.");

export function dollarsOf(cents: number): number {
  return rounded(cents / CENTS_IN_DOLLAR, 2);
}

export const projectionSchema = z.object({
  decisionsPerDay: z.number().describe("Since the month or the account began, and over at least one day."),
  decisions: count.describe("By the month's end at that rate, or until the account is refused."),
  overage: count,
  overageCost: dollars,
  includedRunsOutAt: timestamp.nullable().describe("Null if they last the month, or have run out already."),
});

/** A straight line through this month's use. Null before the first decision. */
export function project(
  account: Account,
  { used, remaining, credits, overage }: Fields<typeof usageSummaryFields>,
  overageCentsSoFar: number,
): z.output<typeof projectionSchema> | null {
  if (used === 0) return null;
  const now = Date.now();
  const month = monthAround(now);
  const rate = used / Math.max(now - Math.max(month.from, account.createdAt), DAY);
  const wanted = Math.round(rate * (month.to - now));

  const { overageCents, overageCap } = allowanceOf(account);
  const included = remaining === UNLIMITED ? Number.POSITIVE_INFINITY : remaining;
  const prepaid = Math.min(wanted, included + (overageCents === null ? 0 : credits));
  const mayOverrun =
    overageCents === null ? 0 : Math.max((overageCap ?? Number.POSITIVE_INFINITY) - overage, 0);
  const overrun = Math.min(wanted - prepaid, mayOverrun);
  return {
    decisionsPerDay: rounded(rate * DAY, 1),
    decisions: used + prepaid + overrun,
    overage: overage + overrun,
    overageCost: dollarsOf(overageCentsSoFar + overrun * (overageCents ?? 0)),
    includedRunsOutAt: included > 0 && included < wanted ? isoTime(now + included / rate) : null,
  };
}
