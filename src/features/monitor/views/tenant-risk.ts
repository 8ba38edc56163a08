import * as z from "zod";
import { levelOf, RISK_LEVELS } from "../../../engine/index.ts";
import { pageFields, periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { READERS } from "../../../platform/roles.ts";
import { label } from "../../../platform/schemas.ts";
import { rollupOf } from "../rollup/read.ts";
import { decisionsIn, RECENT_DECISIONS, type Tally } from "../rollup/tally.ts";
import {
  activityFields,
  activityOf,
  basisFields,
  pageOfRanking,
  rankQuery,
  riskFields,
  riskOf,
  rounded,
} from "./figures.ts";

/** A trend needs at least this many decisions on each side. */
const MIN_COMPARED = 5;
/** In points of risk. A change this small is steady. */
const STEADY_WITHIN = 5;

const tenantSchema = z.object({
  customerId: z.string(),
  riskScore: z
    .number()
    .describe(
      `The average of its last ${RECENT_DECISIONS} decisions, or of the later half if that is fewer.`,
    ),
  riskLevel: z.enum(RISK_LEVELS),
  earlierRiskScore: z.number().nullable().describe("The average of the period's decisions before those."),
  trend: z.enum(["rising", "falling", "steady", "learning"]),
  ...activityFields,
  ...riskFields,
});

type Tenant = z.output<typeof tenantSchema>;

export const listTenantRisk = route({
  name: "listTenantRisk",
  method: "GET",
  path: "/api/v2/tenant-risk",
  summary: "Read the risk of each `customerId`, and its trend",
  access: READERS,
  query: periodWith({ ...rankQuery, customerId: label.optional() }),
  response: okWith({
    tenants: z.array(tenantSchema).describe("Riskiest first."),
    ...pageFields,
    ...basisFields,
  }),
  async handle({ services, accountId, query }) {
    const { rollup, basis } = await rollupOf(services, accountId, query, ["customers"]);
    const tenants = rollup
      .withDecisions("customers")
      .filter(([customerId]) => customerId === (query.customerId ?? customerId))
      .map(([customerId, tally]) => describe(customerId, tally))
      .sort((first, second) => second.riskScore - first.riskScore);
    const { items, nextCursor } = pageOfRanking(tenants, query);
    return { ok: true, tenants: items, nextCursor, ...basis };
  },
});

function describe(customerId: string, tally: Tally): Tenant {
  const decisions = decisionsIn(tally);
  const canCompare = decisions >= 2 * MIN_COMPARED;
  const recent = (tally.recentRisks ?? []).slice(canCompare ? -Math.floor(decisions / 2) : 0);
  const recentSum = recent.reduce((sum, risk) => sum + risk, 0);
  const riskScore = rounded(recentSum / recent.length, 1);
  const earlierRiskScore = canCompare
    ? rounded((tally.riskSum - recentSum) / (decisions - recent.length), 1)
    : null;
  return {
    customerId,
    riskScore,
    riskLevel: levelOf(riskScore),
    earlierRiskScore,
    trend: earlierRiskScore === null ? "learning" : trendOf(riskScore - earlierRiskScore),
    ...activityOf(tally),
    ...riskOf(tally),
  };
}

function trendOf(change: number): Tenant["trend"] {
  if (Math.abs(change) <= STEADY_WITHIN) return "steady";
  return change > 0 ? "rising" : "falling";
}
