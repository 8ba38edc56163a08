import * as z from "zod";
import { callAccount } from "../../db/account/api.ts";
import type { Account } from "../../db/schema/accounts.ts";
import type { Services } from "../../db/services.ts";
import { okWith, route } from "../../http/route.ts";
import { allowanceOf } from "../../plans/allowance.ts";
import { PLANS, UNLIMITED } from "../../plans/catalog.ts";
import { isoTime, monthOf, startOfNextMonth } from "../../platform/clock.ts";
import { PLAN_IDS } from "../../platform/plan-ids.ts";
import { READERS } from "../../platform/roles.ts";
import { count, timestamp } from "../../platform/schemas.ts";

export const usageSummaryFields = {
  plan: z.enum(PLAN_IDS),
  period: z.string().describe("The UTC calendar month, as `2026-03`."),
  resetsAt: timestamp,
  used: count.describe("Decisions drawn this month: included ones, credits and overage together."),
  included: z.int().describe("-1 means no limit."),
  remaining: z.int().describe("Of the included decisions. -1 means no limit."),
  credits: count.describe("The balance left."),
  creditsUsed: count.describe("This month."),
  overage: count,
  overageCap: count.nullable(),
  storedBytes: count.describe("The text that the log has taken in this UTC day."),
  storedBytesPerDay: count.describe("Past this, the day's entries are recorded without their text."),
};

export async function usageSummaryOf(
  { env }: Services,
  account: Account,
): Promise<z.output<z.ZodObject<typeof usageSummaryFields>>> {
  const now = Date.now();
  const period = monthOf(now);
  const [drawn, storedBytes] = await Promise.all([
    callAccount(env, account.id, (object) => object.usage(period)),
    callAccount(env, account.id, (object) => object.storedBytesToday()),
  ]);
  const { included, creditsGranted, overageCap } = allowanceOf(account);
  return {
    plan: account.plan,
    period,
    resetsAt: isoTime(startOfNextMonth(now)),
    used: drawn.included + drawn.credits + drawn.overage,
    included,
    remaining: included === UNLIMITED ? UNLIMITED : Math.max(included - drawn.included, 0),
    credits: Math.max(creditsGranted - drawn.creditsEverDrawn, 0),
    creditsUsed: drawn.credits,
    overage: drawn.overage,
    overageCap,
    storedBytes,
    storedBytesPerDay: PLANS[account.plan].storedBytesPerDay,
  };
}

export const getUsageSummary = route({
  name: "getUsageSummary",
  method: "GET",
  path: "/api/usage/summary",
  summary: "Read this month's usage, exact at once",
  access: READERS,
  response: okWith(usageSummaryFields),
  handle: async ({ services, caller }) => ({ ok: true, ...(await usageSummaryOf(services, caller.account)) }),
});
