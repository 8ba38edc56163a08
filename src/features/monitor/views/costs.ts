import * as z from "zod";
import { callAccount, type OverageLine } from "../../../db/account/api.ts";
import type { Account } from "../../../db/schema/accounts.ts";
import type { Services } from "../../../db/services.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { allowanceOf } from "../../../plans/allowance.ts";
import { PLANS, UNLIMITED } from "../../../plans/catalog.ts";
import { CENTS_IN_DOLLAR } from "../../../plans/offers.ts";
import { DAY, isoTime } from "../../../platform/clock.ts";
import { READERS } from "../../../platform/roles.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import { usageSummaryFields, usageSummaryOf } from "../../accounts/index.ts";
import { rollupOf } from "../rollup/read.ts";
import type { Rollup } from "../rollup/rollup.ts";
import { agentIdOrNull, type Bounds, basisFields, type Fields, rounded } from "./figures.ts";
import { billingPeriodOf, consumptionFields, consumptionOf, countsByAgent, monthAround } from "./usage.ts";

const dollars = z.number().describe("In US dollars.");

function dollarsOf(cents: number): number {
  return rounded(cents / CENTS_IN_DOLLAR, 2);
}

const projectionSchema = z.object({
  decisionsPerDay: z.number().describe("Since the month or the account began, and over at least one day."),
  decisions: count.describe("By the month's end at that rate, or until the account is refused."),
  overage: count,
  overageCost: dollars,
  includedRunsOutAt: timestamp.nullable().describe("Null if they last the month, or have run out already."),
});

/** A straight line through this month's use. Null before the first decision. */
function project(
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

const costFields = {
  ...consumptionFields,
  overage: z.number().describe("Each month's overage is spread evenly over the decisions that it drew."),
  overageCost: dollars,
};

const costsSchema = z.object({
  from: timestamp,
  to: timestamp,
  currency: z.literal("USD"),
  totals: z.object(costFields),
  agents: z.array(z.object({ agentId: agentIdOrNull, ...costFields })).describe("Busiest first."),
  month: z
    .object({
      ...usageSummaryFields,
      planPrice: dollars.nullable().describe("The plan's monthly list price. Null where a contract sets it."),
      overageCost: dollars,
    })
    .describe("This month, whatever the period."),
  projection: projectionSchema.nullable().describe("Of this month. Null before its first decision."),
});

interface Share {
  readonly agentId: string | null;
  readonly decisions: number;
  readonly cents: number;
}

export const getCosts = route({
  name: "getCosts",
  method: "GET",
  path: "/api/v2/costs",
  summary: "Read decisions, overage and model tokens for each agent, and the month's projection",
  description:
    "The period is this month by default. Tokens have no price here: the model's provider bills them.",
  access: READERS,
  query: periodWith({}),
  response: okWith({ costs: costsSchema, ...basisFields }),
  async handle({ services, caller: { account }, query }) {
    const period = billingPeriodOf(query);
    const [summary, { rollup, basis }, lines] = await Promise.all([
      usageSummaryOf(services, account),
      rollupOf(services, account.id, period, ["agents"]),
      callAccount(services.env, account.id, (object) => object.overage()),
    ]);
    const shares = await shareOverage(services, account.id, period, rollup, lines);
    const sharesByAgent = Map.groupBy(shares, ({ agentId }) => agentId);
    const centsThisMonth = centsOf(lines.filter(({ month }) => month === summary.period));
    const costs = {
      from: isoTime(period.from),
      to: isoTime(period.to),
      currency: "USD",
      totals: { ...consumptionOf(rollup.totals), ...overageOf(shares) },
      agents: countsByAgent(rollup).map(([agentId, counts]) => ({
        agentId,
        ...consumptionOf(counts),
        ...overageOf(sharesByAgent.get(agentId) ?? []),
      })),
      month: {
        ...summary,
        planPrice: PLANS[account.plan].monthlyPrice,
        overageCost: dollarsOf(centsThisMonth),
      },
      projection: project(account, summary, centsThisMonth),
    } as const;
    return { ok: true, costs, ...basis };
  },
});

/** Evenly, since it is chance whose decisions come after the quota has run out. */
async function shareOverage(
  services: Services,
  accountId: string,
  period: Bounds,
  ofPeriod: Rollup,
  allLines: readonly OverageLine[],
): Promise<Share[]> {
  const shares: Share[] = [];
  for (const [month, lines] of Map.groupBy(allLines, (line) => line.month)) {
    const { from, to } = monthAround(Date.parse(month));
    const overlap = { from: Math.max(from, period.from), to: Math.min(to, period.to) };
    if (overlap.from > overlap.to) continue;

    const isWholePeriod = overlap.from === period.from && overlap.to === period.to;
    const rollup = isWholePeriod
      ? ofPeriod
      : (await rollupOf(services, accountId, overlap, ["agents"])).rollup;
    const { included, credits, overage } = await callAccount(services.env, accountId, (object) =>
      object.usage(month),
    );
    for (const [agentId, { metered }] of countsByAgent(rollup)) {
      const part = metered / (included + credits + overage);
      shares.push({ agentId, decisions: part * overage, cents: part * centsOf(lines) });
    }
  }
  return shares;
}

function overageOf(shares: readonly Share[]): { overage: number; overageCost: number } {
  const total = (field: "decisions" | "cents"): number =>
    shares.reduce((sum, share) => sum + share[field], 0);
  return { overage: rounded(total("decisions"), 2), overageCost: dollarsOf(total("cents")) };
}

function centsOf(lines: readonly OverageLine[]): number {
  return lines.reduce((sum, { decisions, priceCents }) => sum + decisions * priceCents, 0);
}
