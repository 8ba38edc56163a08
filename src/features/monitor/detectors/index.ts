import { type Baseline, baselineAt } from "./anomalies/baseline.ts";
import { detectAnomalies } from "./anomalies/index.ts";
import { type Attempts, detectAttempts } from "./attempts.ts";
import { detectCampaign, indicatorsOf, type StopList, withdrawStop } from "./campaigns.ts";
import type { Report } from "./detection.ts";
import { qualified, wentAhead } from "./headlines.ts";
import type { Observation } from "./observation.ts";
import { type Clusters, detectPattern, suspectOf } from "./patterns.ts";

/** All that the detectors keep between runs, as plain JSON by key. */
export interface DetectorState {
  readonly baselines: Map<string, Baseline>;
  readonly stopLists: Map<string, StopList>;
  readonly clustersByShape: Map<string, Clusters>;
}

interface Found {
  readonly reports: Report[];
  readonly attempts: Attempts[];
}

export function emptyState(): DetectorState {
  return { baselines: new Map(), stopLists: new Map(), clustersByShape: new Map() };
}

/** The part of the state that these observations read or change. Ordinary allows need only baselines. */
export function keysOf(observations: readonly Observation[]): Record<keyof DetectorState, string[]> {
  const unique = (keysOfOne: (observation: Observation) => string | readonly string[]): string[] => [
    ...new Set(observations.flatMap(keysOfOne)),
  ];
  return {
    baselines: unique(({ agentKey, humanVerdict }) => (humanVerdict ? [] : agentKey)),
    stopLists: unique((observation) => indicatorsOf(observation).map(({ key }) => key)),
    clustersByShape: unique((observation) => suspectOf(observation)?.shapeKey ?? []),
  };
}

/**
 * Runs every detector over observations in the ledger's order. It reads no clock and changes no argument,
 * so the result is the same whenever it runs and however the ledger is cut into pages.
 */
export function detect(
  before: DetectorState,
  observations: readonly Observation[],
): Found & { state: DetectorState } {
  const state = structuredClone(before);
  const found = observations.map((observation) => step(state, observation));
  return {
    state,
    reports: found.flatMap(({ reports }) => reports),
    attempts: found.flatMap(({ attempts }) => attempts),
  };
}

function step({ baselines, stopLists, clustersByShape }: DetectorState, observation: Observation): Found {
  const { agentKey, at, humanVerdict } = observation;
  const withMode = (report: Report): Report =>
    report.type === "growth"
      ? { ...report, isObserved: wentAhead(observation) }
      : { ...report, summary: qualified(report.summary, wentAhead(observation)) };
  if (humanVerdict === "allow") withdrawStop(stopLists, observation);
  if (humanVerdict)
    return { reports: detectPattern(clustersByShape, observation).map(withMode), attempts: [] };

  const baseline = baselineAt(baselines.get(agentKey), at);
  baselines.set(agentKey, baseline);
  const ofCampaign = detectCampaign(stopLists, baseline, observation);
  const reports = [
    ...ofCampaign,
    ...detectAnomalies(baseline, observation),
    ...detectPattern(clustersByShape, observation),
  ];
  // A stop that belongs to a campaign is on that one's incident.
  const attempts = ofCampaign.length > 0 ? [] : detectAttempts(baseline, observation);
  return { reports: reports.map(withMode), attempts };
}
