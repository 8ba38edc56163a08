import type { Period } from "../../../db/history.ts";
import { monthOf, startOfNextMonth } from "../../../platform/clock.ts";
import { count } from "../../../platform/schemas.ts";
import { type Digest, NO_NAME } from "../rollup/digest.ts";
import { busiestFirst, COUNTERS, type Counts, decisionsIn } from "../rollup/tally.ts";
import { type Fields, verdictFields, verdictsOf } from "./figures.ts";
import type { Bounds } from "./series.ts";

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
export function countsByAgent(digest: Digest): [string | null, Counts][] {
  const named = [...digest.by("agents")].filter(([agentId]) => agentId !== NO_NAME);
  named.sort(([, first], [, second]) => busiestFirst(first, second));
  const rest: Counts = { ...digest.totals };
  for (const [, tally] of named) {
    for (const counter of COUNTERS) rest[counter] -= tally[counter];
  }
  return decisionsIn(rest) + rest.gatewayCalls > 0 ? [...named, [null, rest]] : named;
}
