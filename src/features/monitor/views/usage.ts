import { and, eq } from "drizzle-orm";
import * as z from "zod";
import { isAmong } from "../../../db/database.ts";
import { credentials } from "../../../db/schema/accounts.ts";
import type { Services } from "../../../db/services.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { dayOf, isoTime } from "../../../platform/clock.ts";
import { READERS } from "../../../platform/roles.ts";
import { timestamp } from "../../../platform/schemas.ts";
import { usageSummaryFields, usageSummaryOf } from "../../accounts/index.ts";
import { digestOf } from "../rollup/period.ts";
import { busiestFirst, type Tally } from "../rollup/tally.ts";
import { billingPeriodOf, consumptionFields, consumptionOf, countsByAgent } from "./consumption.ts";
import { agentIdOrNull, basisFields, basisOf } from "./figures.ts";
import { seriesOf } from "./series.ts";

const READ = ["days", "keys", "agents", "operations"] as const;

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
    const [summary, gathered] = await Promise.all([
      usageSummaryOf(services, caller.account),
      digestOf(services, accountId, period, READ),
    ]);
    const { digest } = gathered;
    const keyNames = await namesOfKeys(services, accountId, [...digest.by("keys").keys()]);
    return {
      ok: true,
      ...summary,
      from: isoTime(period.from),
      to: isoTime(period.to),
      totals: consumptionOf(digest.totals),
      byDay: seriesOf(digest, "day", period).map(([at, tally]) => ({
        day: dayOf(at),
        ...consumptionOf(tally),
      })),
      byKey: ranked(digest.by("keys")).map(([keyId, tally]) => ({
        keyId,
        name: keyNames.get(keyId) ?? null,
        ...consumptionOf(tally),
      })),
      byAgent: countsByAgent(digest).map(([agentId, counts]) => ({ agentId, ...consumptionOf(counts) })),
      byOperation: ranked(digest.by("operations")).map(([operation, tally]) => ({
        operation,
        ...consumptionOf(tally),
      })),
      ...basisOf(gathered, READ),
    };
  },
});

function ranked(tallies: ReadonlyMap<string, Tally>): [string, Tally][] {
  return [...tallies].sort(([, first], [, second]) => busiestFirst(first, second));
}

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
