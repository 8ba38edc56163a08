import * as z from "zod";
import type { Period } from "../../../db/history.ts";
import type { Account } from "../../../db/schema/accounts.ts";
import type { Services } from "../../../db/services.ts";
import { controlsOf } from "../../../decide/controls.ts";
import { KNOWN_RULES } from "../../../engine/index.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { DAY, isoTime } from "../../../platform/clock.ts";
import { invalid } from "../../../platform/errors.ts";
import { READERS } from "../../../platform/roles.ts";
import { choice, count, timestamp } from "../../../platform/schemas.ts";
import { type Basis, rollupOf } from "../rollup/read.ts";
import { MAX_HOURLY_PERIOD } from "../rollup/stored.ts";
import { busiestFirst, type Tally } from "../rollup/tally.ts";
import {
  activityFields,
  activityOf,
  agentIdOf,
  agentIdOrNull,
  basisFields,
  INTERVALS,
  type Interval,
  riskFields,
  riskOf,
  seriesOf,
  verdictFields,
  verdictsOf,
} from "./figures.ts";

const DEFAULT_PERIOD = 30 * DAY;
const HOURLY_BY_DEFAULT_UP_TO = 2 * DAY;
const TOP = 10;

export const overviewSchema = z.object({
  from: timestamp,
  to: timestamp,
  interval: z.enum(["hour", "day"]),
  totals: z.object({ ...verdictFields, ...riskFields, agents: count.describe("That gave an `agentId`.") }),
  series: z.array(
    z.object({ at: timestamp.describe("The start of the UTC hour or day."), ...verdictFields }),
  ),
  topRules: z
    .array(
      z.object({
        ruleId: z.string(),
        description: z.string().nullable().describe("What a rule catches, or a policy's name."),
        stopsCaused: count.describe(
          "The stops that it caused. The other figures count each decision that it was part of.",
        ),
        ...activityFields,
      }),
    )
    .describe(`The ${TOP} rules and policies that caused the most stops, and then the busiest.`),
  topAgents: z
    .array(z.object({ agentId: agentIdOrNull, ...activityFields, ...riskFields }))
    .describe(`The ${TOP} busiest.`),
});

export type Overview = z.output<typeof overviewSchema>;

export const getOverview = route({
  name: "getOverview",
  method: "GET",
  path: "/api/v2/overview",
  summary: "Read a period's verdicts over time, and its top rules and agents",
  description: `The period is the last ${DEFAULT_PERIOD / DAY} days by default.`,
  access: READERS,
  query: periodWith({
    interval: choice(["hour", "day"])
      .optional()
      .describe(`By default, \`hour\` for up to ${HOURLY_BY_DEFAULT_UP_TO / DAY} days.`),
  }),
  response: okWith({ overview: overviewSchema, ...basisFields }),
  handle: async ({ services, caller, query }) => ({
    ok: true,
    ...(await overviewOf(services, caller.account, query)),
  }),
});

export async function overviewOf(
  services: Services,
  account: Account,
  asked: Period & { readonly interval?: Interval | undefined } = {},
): Promise<{ overview: Overview } & Basis> {
  const to = asked.to ?? Math.max(Date.now(), asked.from ?? 0);
  const from = asked.from ?? Math.max(to - DEFAULT_PERIOD, Math.min(to, 0));
  const interval = asked.interval ?? (to - from <= HOURLY_BY_DEFAULT_UP_TO ? "hour" : "day");
  if (interval === "hour" && to - from > MAX_HOURLY_PERIOD) {
    throw invalid("interval", `can be hour only for a period of up to ${MAX_HOURLY_PERIOD / DAY} days`);
  }

  const read = [INTERVALS[interval].dimension, "rules", "agents"] as const;
  // Left open by default, since the ledger's clock may be ahead of this one.
  const { rollup, basis } = await rollupOf(services, account.id, { from, to: asked.to }, read);
  const { policies } = await controlsOf(services, account);
  const descriptionOf = (ruleId: string): string | null =>
    KNOWN_RULES.get(ruleId)?.description ?? policies.find(({ id }) => id === ruleId)?.name ?? null;

  const agents = rollup.withDecisions("agents");
  const overview = {
    from: isoTime(from),
    to: isoTime(to),
    interval,
    totals: {
      ...verdictsOf(rollup.totals),
      ...riskOf(rollup.totals),
      agents: agents.filter(([key]) => agentIdOf(key) !== null).length,
    },
    series: seriesOf(rollup, interval, { from, to }).map(([at, tally]) => ({
      at: isoTime(at),
      ...verdictsOf(tally),
    })),
    topRules: rollup
      .ranked("rules", mostStopsCausedFirst)
      .slice(0, TOP)
      .map(([ruleId, tally]) => ({
        ruleId,
        description: descriptionOf(ruleId),
        stopsCaused: tally.stopsCaused,
        ...activityOf(tally),
      })),
    topAgents: agents.slice(0, TOP).map(([key, tally]) => ({
      agentId: agentIdOf(key),
      ...activityOf(tally),
      ...riskOf(tally),
    })),
  };
  return { overview, ...basis };
}

function mostStopsCausedFirst(first: Tally, second: Tally): number {
  return second.stopsCaused - first.stopsCaused || busiestFirst(first, second);
}
