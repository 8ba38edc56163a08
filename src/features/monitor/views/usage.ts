import { and, eq } from "drizzle-orm";
import * as z from "zod";
import { isAmong } from "../../../db/database.ts";
import type { Period } from "../../../db/history.ts";
import { credentials } from "../../../db/schema/accounts.ts";
import type { Services } from "../../../db/services.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { dayOf, isoTime, monthOf, startOfNextMonth } from "../../../platform/clock.ts";
import { READERS } from "../../../platform/roles.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import { usageSummaryFields, usageSummaryOf } from "../../accounts/index.ts";
import { rollupOf } from "../rollup/read.ts";
import { NO_NAME, type Rollup } from "../rollup/rollup.ts";
import { COUNTERS, type Counts, decisionsIn } from "../rollup/tally.ts";
import {
  agentIdOrNull,
  type Bounds,
  basisFields,
  type Fields,
  seriesOf,
  verdictFields,
  verdictsOf,
} from "./figures.ts";

export const consumptionFields = {
  ...verdictFields,
  used: count.describe("The decisions that drew on the quota. Session steps and gateway calls draw none."),
  gatewayCalls: count,
  inputTokens: count.describe("Of second opinions and gateway calls, as the provider reported them."),
  outputTokens: count,
};

export function consumptionOf(counts: Counts): Fields<typeof consumptionFields> {
  const { metered, gatewayCalls, inputTokens, outputTokens } = counts;
  return { ...verdictsOf(counts), used: metered, gatewayCalls, inputTokens, outputTokens };
}

export function monthAround(time: number): Bounds {
  return { from: Date.parse(monthOf(time)), to: startOfNextMonth(time) - 1 };
}

/** By default from the start of the month in which it ends, and to the end of this one. */
export function billingPeriodOf({ from, to }: Period): Bounds {
  const end = to ?? monthAround(Math.max(Date.now(), from ?? 0)).to;
  return { from: from ?? monthAround(end).from, to: end };
}

/** Busiest first. What has no name, or has lost it to retention, comes last under null, so the rows add up. */
export function countsByAgent(rollup: Rollup): [string | null, Counts][] {
  const named = rollup.ranked("agents").filter(([agentId]) => agentId !== NO_NAME);
  const rest: Counts = { ...rollup.totals };
  for (const [, tally] of named) {
    for (const counter of COUNTERS) rest[counter] -= tally[counter];
  }
  return decisionsIn(rest) + rest.gatewayCalls > 0 ? [...named, [null, rest]] : named;
}

export const getUsage = route({
  name: "getUsage",
  method: "GET",
  path: "/api/v2/usage",
  summary: "Read this month's usage, and a period's by day, key, agent and operation",
  description: "`from` and `to` bear on `totals` and the four lists, which cover this month by default.",
  access: READERS,
  query: periodWith({}),
  response: okWith({
    ...usageSummaryFields,
    from: timestamp,
    to: timestamp,
    totals: z.object(consumptionFields),
    byDay: z.array(z.object({ day: z.string().describe("The UTC date."), ...consumptionFields })),
    byKey: z.array(z.object({ keyId: z.string(), name: z.string().nullable(), ...consumptionFields })),
    byAgent: z.array(z.object({ agentId: agentIdOrNull, ...consumptionFields })),
    byOperation: z.array(z.object({ operation: z.string(), ...consumptionFields })),
    ...basisFields,
  }),
  async handle({ services, caller, accountId, query }) {
    const period = billingPeriodOf(query);
    const [summary, { rollup, basis }] = await Promise.all([
      usageSummaryOf(services, caller.account),
      rollupOf(services, accountId, period, ["days", "keys", "agents", "operations"]),
    ]);
    const keyNames = await namesOfKeys(services, accountId, [...rollup.by("keys").keys()]);
    return {
      ok: true,
      ...summary,
      from: isoTime(period.from),
      to: isoTime(period.to),
      totals: consumptionOf(rollup.totals),
      byDay: seriesOf(rollup, "day", period).map(([at, tally]) => ({
        day: dayOf(at),
        ...consumptionOf(tally),
      })),
      byKey: rollup.ranked("keys").map(([keyId, tally]) => ({
        keyId,
        name: keyNames.get(keyId) ?? null,
        ...consumptionOf(tally),
      })),
      byAgent: countsByAgent(rollup).map(([agentId, counts]) => ({ agentId, ...consumptionOf(counts) })),
      byOperation: rollup.ranked("operations").map(([operation, tally]) => ({
        operation,
        ...consumptionOf(tally),
      })),
      ...basis,
    };
  },
});

async function namesOfKeys(
  { db }: Services,
  accountId: string,
  ids: readonly string[],
): Promise<Map<string, string>> {
  const keys = await db
    .select({ id: credentials.id, name: credentials.name })
    .from(credentials)
    .where(and(eq(credentials.accountId, accountId), isAmong(credentials.id, ids)));
  return new Map(keys.map(({ id, name }) => [id, name]));
}
