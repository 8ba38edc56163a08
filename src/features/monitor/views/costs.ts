import * as z from "zod";
import { callAccount, type OverageLine } from "../../../db/account/api.ts";
import type { Services } from "../../../db/services.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { PLANS } from "../../../plans/catalog.ts";
import { isoTime } from "../../../platform/clock.ts";
import { READERS } from "../../../platform/roles.ts";
import { timestamp } from "../../../platform/schemas.ts";
import { usageSummaryFields, usageSummaryOf } from "../../accounts/index.ts";
import type { Digest } from "../rollup/digest.ts";
import { digestOf } from "../rollup/period.ts";
import {
  billingPeriodOf,
  consumptionFields,
  consumptionOf,
  countsByAgent,
  monthAround,
} from "./consumption.ts";
import { agentIdOrNull, basisFields, basisOf, rounded } from "./figures.ts";
import { dollars, dollarsOf, project, projectionSchema } from "./projection.ts";
import type { Bounds } from "./series.ts";

const READ = ["agents"] as const;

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
    const [summary, gathered, lines] = await Promise.all([
      usageSummaryOf(services, account),
      digestOf(services, account.id, period, READ),
      callAccount(services.env, account.id, (object) => object.overage()),
    ]);
    const shares = await shareOverage(services, account.id, period, gathered.digest, lines);
    const sharesByAgent = Map.groupBy(shares, ({ agentId }) => agentId);
    const centsThisMonth = centsOf(lines.filter(({ month }) => month === summary.period));
    const costs = {
      from: isoTime(period.from),
      to: isoTime(period.to),
      currency: "USD",
      totals: { ...consumptionOf(gathered.digest.totals), ...overageOf(shares) },
      agents: countsByAgent(gathered.digest).map(([agentId, counts]) => ({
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
    return { ok: true, costs, ...basisOf(gathered, READ) };
  },
});

/** Evenly, since it is chance whose decisions come after the quota has run out. */
async function shareOverage(
  services: Services,
  accountId: string,
  period: Bounds,
  ofPeriod: Digest,
  allLines: readonly OverageLine[],
): Promise<Share[]> {
  const shares: Share[] = [];
  for (const [month, lines] of Map.groupBy(allLines, (line) => line.month)) {
    const { from, to } = monthAround(Date.parse(month));
    const overlap = { from: Math.max(from, period.from), to: Math.min(to, period.to) };
    if (overlap.from > overlap.to) continue;

    const isWholePeriod = overlap.from === period.from && overlap.to === period.to;
    const digest = isWholePeriod ? ofPeriod : (await digestOf(services, accountId, overlap, READ)).digest;
    const { included, credits, overage } = await callAccount(services.env, accountId, (object) =>
      object.usage(month),
    );
    for (const [agentId, { metered }] of countsByAgent(digest)) {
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
