import { type Baseline, baselineAt } from "./anomalies/baseline.ts";
import { detectAnomalies } from "./anomalies/index.ts";
import { detectCampaign, indicatorsOf, type Trail, withdrawSighting } from "./campaigns.ts";
import type { Report } from "./detection.ts";
import type { Observation } from "./observation.ts";
import { detectPattern, type Shelf, suspectOf } from "./patterns/index.ts";

/** All that the detectors keep between runs, as plain JSON by key. */
export interface Memory {
  readonly baselines: Map<string, Baseline>;
  readonly trails: Map<string, Trail>;
  readonly shelves: Map<string, Shelf>;
}

export function emptyMemory(): Memory {
  return { baselines: new Map(), trails: new Map(), shelves: new Map() };
}

/** The part of the memory that these observations read or change. Ordinary allows need only baselines. */
export function keysOf(observations: readonly Observation[]): Record<keyof Memory, string[]> {
  const unique = (keysOfOne: (observation: Observation) => string | readonly string[]): string[] => [
    ...new Set(observations.flatMap(keysOfOne)),
  ];
  return {
    baselines: unique(({ agentKey, byPerson }) => (byPerson ? [] : agentKey)),
    trails: unique((observation) => indicatorsOf(observation).map(({ key }) => key)),
    shelves: unique((observation) => suspectOf(observation)?.shelfKey ?? []),
  };
}

/**
 * Runs every detector over observations in the ledger's order. It reads no clock and changes no argument,
 * so the result is the same whenever it runs and however the ledger is cut into pages.
 */
export function detect(
  before: Memory,
  observations: readonly Observation[],
): { memory: Memory; reports: Report[] } {
  const memory = structuredClone(before);
  return { memory, reports: observations.flatMap((observation) => step(memory, observation)) };
}

function step({ baselines, trails, shelves }: Memory, observation: Observation): Report[] {
  const { agentKey, at, byPerson } = observation;
  if (byPerson === "allow") withdrawSighting(trails, observation);
  if (byPerson) return detectPattern(shelves, observation);

  const baseline = baselineAt(baselines.get(agentKey), at);
  baselines.set(agentKey, baseline);
  return [
    ...detectCampaign(trails, baseline, observation),
    ...detectAnomalies(baseline, observation),
    ...detectPattern(shelves, observation),
  ];
}
