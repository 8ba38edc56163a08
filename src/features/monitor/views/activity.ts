import type { Period } from "../../../db/history.ts";
import type { Services } from "../../../db/services.ts";
import { useKey } from "../rollup/digest.ts";
import { digestOf } from "../rollup/period.ts";
import { busiestFirst, decisionsIn } from "../rollup/tally.ts";
import { CAPABILITIES, type Capability } from "./capabilities.ts";
import { agentIdOf, type basisFields, basisOf, decisionIdsOf, type Fields } from "./figures.ts";

const READ = ["agents", "agentsInSessions", "capabilities", "techniques"] as const;

export interface ActiveAgent {
  readonly agentId: string | null;
  readonly decisions: number;
  readonly decisionIds: readonly string[];
  readonly usesSessions: boolean;
  /** What it has asked to do, each with decisions that show it. */
  readonly capabilities: ReadonlyMap<Capability, readonly string[]>;
}

export interface Activity {
  /** Busiest first. */
  readonly agents: readonly ActiveAgent[];
  /** By taxonomy id. */
  readonly stopsByTechnique: ReadonlyMap<string, number>;
  readonly basis: Fields<typeof basisFields>;
}

/** The agents that asked for a decision in a period, and what they did. */
export async function agentActivity(
  services: Services,
  accountId: string,
  period: Period,
): Promise<Activity> {
  const gathered = await digestOf(services, accountId, period, READ);
  const { digest } = gathered;
  const capabilitiesOf = (key: string): [Capability, string[]][] =>
    CAPABILITIES.flatMap((capability) => {
      const tally = digest.by("capabilities").get(useKey(key, capability));
      return tally ? [[capability, decisionIdsOf(tally)]] : [];
    });
  const agents = [...digest.by("agents")]
    .filter(([, tally]) => decisionsIn(tally) > 0)
    .sort(([, first], [, second]) => busiestFirst(first, second))
    .map(([key, tally]) => ({
      agentId: agentIdOf(key),
      decisions: decisionsIn(tally),
      decisionIds: decisionIdsOf(tally),
      usesSessions: digest.by("agentsInSessions").has(key),
      capabilities: new Map(capabilitiesOf(key)),
    }));
  const stops = Array.from(digest.by("techniques"), ([id, tally]) => [id, tally.stopsCaused] as const);
  return { agents, stopsByTechnique: new Map(stops), basis: basisOf(gathered, READ) };
}
