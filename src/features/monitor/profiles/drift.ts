import * as z from "zod";
import type { Mix } from "../rollup/tally.ts";
import { rounded, share } from "../views/figures.ts";

const names = z.array(z.string());

export const driftSchema = z.object({
  distance: share.describe("The largest of the three: 0 is the same mix, and 1 has nothing in common."),
  tools: share,
  effects: share,
  hosts: share,
  firstSeen: z.object({ tools: names, effects: names, hosts: names }).describe("In no earlier decision."),
});

/** In how many decisions each name occurs. */
type Frequencies = ReadonlyMap<string, number>;

/** Compares the `recent` decisions with the rest of `decisions`. `mixes` counts them all. */
export function driftOf(
  mixes: Record<keyof Mix, readonly { name: string; decisions: number }[]>,
  decisions: number,
  recent: readonly Mix[],
): z.output<typeof driftSchema> {
  const compare = (part: keyof Mix): { distance: number; firstSeen: string[] } => {
    const lately = new Map<string, number>();
    for (const name of recent.flatMap((mix) => mix[part])) lately.set(name, (lately.get(name) ?? 0) + 1);
    const earlier = new Map(
      mixes[part].map((use) => [use.name, Math.max(use.decisions - (lately.get(use.name) ?? 0), 0)]),
    );
    const distance = totalVariation(
      sharesOf(earlier, decisions - recent.length),
      sharesOf(lately, recent.length),
    );
    return {
      distance: rounded(distance),
      firstSeen: [...lately.keys()].filter((name) => !earlier.get(name)),
    };
  };
  const [tools, effects, hosts] = [compare("tools"), compare("effects"), compare("hosts")];
  return {
    distance: Math.max(tools.distance, effects.distance, hosts.distance),
    tools: tools.distance,
    effects: effects.distance,
    hosts: hosts.distance,
    firstSeen: { tools: tools.firstSeen, effects: effects.firstSeen, hosts: hosts.firstSeen },
  };
}

/** The share of one mix that would have to move to give the other. */
function totalVariation(first: Map<string | null, number>, second: Map<string | null, number>): number {
  let overlap = 0;
  for (const [name, part] of first) overlap += Math.min(part, second.get(name) ?? 0);
  return Math.max(1 - overlap, 0);
}

/** "None" counts as a name, so that one request to a new host moves an agent that seldom names a host by little. */
function sharesOf(frequencies: Frequencies, decisions: number): Map<string | null, number> {
  const named = [...frequencies.values()].reduce((sum, count) => sum + count, 0);
  const whole = Math.max(named, decisions);
  const shares = new Map<string | null, number>([[null, (whole - named) / whole]]);
  for (const [name, count] of frequencies) shares.set(name, count / whole);
  return shares;
}
