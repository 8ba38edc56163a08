import type { Period } from "../../../db/history.ts";
import type { Services } from "../../../db/services.ts";
import { CAPABILITIES, type Capability } from "../rollup/capabilities.ts";
import { type Basis, rollupOf } from "../rollup/read.ts";
import { useKey } from "../rollup/rollup.ts";
import { decisionsIn } from "../rollup/tally.ts";
import { agentIdOf, decisionIdsOf } from "./figures.ts";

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
  readonly basis: Basis;
}

/** The agents that asked for a decision in a period, and what they did. */
export async function agentActivity(
  services: Services,
  accountId: string,
  period: Period,
): Promise<Activity> {
  const { rollup, basis } = await rollupOf(services, accountId, period, [
    "agents",
    "agentsInSessions",
    "capabilities",
    "techniques",
  ]);
  const capabilitiesOf = (key: string): [Capability, string[]][] =>
    CAPABILITIES.flatMap((capability) => {
      const tally = rollup.by("capabilities").get(useKey(key, capability));
      return tally ? [[capability, decisionIdsOf(tally)]] : [];
    });
  const agents = rollup.withDecisions("agents").map(([key, tally]) => ({
    agentId: agentIdOf(key),
    decisions: decisionsIn(tally),
    decisionIds: decisionIdsOf(tally),
    usesSessions: rollup.by("agentsInSessions").has(key),
    capabilities: new Map(capabilitiesOf(key)),
  }));
  const stops = Array.from(rollup.by("techniques"), ([id, tally]) => [id, tally.stopsCaused] as const);
  return { agents, stopsByTechnique: new Map(stops), basis };
}
