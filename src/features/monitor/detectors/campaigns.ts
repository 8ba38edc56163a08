import { DAY, HOUR } from "../../../platform/clock.ts";
import { isStop } from "../stops.ts";
import type { Baseline } from "./anomalies/baseline.ts";
import { knownSince } from "./anomalies/seen-set.ts";
import { CAMPAIGN_ACTORS, detectedBy, type Report } from "./detection.ts";
import { campaignHeadline } from "./headlines.ts";
import {
  hostsOf,
  type Indicator,
  type KeyedIndicator,
  payloadsOf,
  recipientsOf,
  shown,
} from "./indicators.ts";
import type { Evidence, Observation } from "./observation.ts";

export const CAMPAIGN_WINDOW = HOUR;
/** So that one noisy agent cannot crowd the others out of a list. */
const MAX_STOPS_OF_ACTOR = 10;
/** A review about something that the agent has dealt with for longer is part of its work. */
const ROUTINE_AFTER = DAY;

interface Stop {
  readonly agentKey: string;
  readonly evidence: Evidence;
}

/** The stops of the last hour that share one indicator. */
export interface StopList {
  /** Emptied when they become part of a campaign. */
  sightings: Stop[];
  campaignId?: string;
  lastAt: number;
}

interface Match {
  readonly indicator: KeyedIndicator;
  readonly list: StopList;
}

/** Those of a stop. An allowed decision has none. */
export function indicatorsOf(observation: Observation): KeyedIndicator[] {
  if (!isStop(observation.record)) return [];
  return [...hostsOf(observation), ...recipientsOf(observation), ...payloadsOf(observation)];
}

/** Adds a stop to the list of each of its indicators. If a list belongs to a campaign, the stop joins it. */
export function detectCampaign(
  stopLists: Map<string, StopList>,
  baseline: Baseline,
  observation: Observation,
): Report[] {
  const { at, evidence } = observation;
  const matches = indicatorsOf(observation)
    .filter((indicator) => !isRoutine(indicator, baseline, observation))
    .map((indicator) => ({ indicator, list: addStop(stopLists, indicator.key, observation) }));
  const atThreshold = matches.filter(({ list }) => actorCount(list.sightings) >= CAMPAIGN_ACTORS);
  const gathered = evidenceOf(atThreshold);

  const joined = matches.find(({ list }) => list.campaignId);
  if (joined?.list.campaignId) {
    const id = joined.list.campaignId;
    joinCampaign(atThreshold, id);
    const stops = atThreshold.length > 0 ? gathered : [evidence];
    return [{ type: "growth", id, at, evidence: stops, shared: shown(joined.indicator) }];
  }
  const [first] = atThreshold;
  if (!first) return [];
  const detected = detectedBy(observation, "campaign", gathered);
  const summary = summaryOf(shown(first.indicator), first.list.sightings);
  joinCampaign(atThreshold, detected.id);
  return [
    { ...detected, type: "campaign", summary, shared: atThreshold.map(({ indicator }) => shown(indicator)) },
  ];
}

/** A stop that a person has called harmless no longer counts towards a campaign. */
export function withdrawStop(stopLists: Map<string, StopList>, observation: Observation): void {
  for (const { key } of indicatorsOf(observation)) {
    const list = stopLists.get(key);
    if (!list) continue;
    list.sightings = list.sightings.filter(({ evidence }) => evidence.decisionId !== observation.record.id);
  }
}

function isRoutine({ key }: KeyedIndicator, baseline: Baseline, { record, at }: Observation): boolean {
  const since = knownSince(baseline.hosts, key) ?? knownSince(baseline.dealings, key) ?? at;
  return record.decision === "review" && at - since > ROUTINE_AFTER;
}

function addStop(
  stopLists: Map<string, StopList>,
  key: string,
  { agentKey, evidence, at }: Observation,
): StopList {
  const stored = stopLists.get(key);
  const list = stored && at - stored.lastAt <= CAMPAIGN_WINDOW ? stored : { sightings: [], lastAt: at };
  list.lastAt = at;
  stopLists.set(key, list);
  if (list.campaignId) return list;

  const stop = { agentKey, evidence };
  const recent = list.sightings.filter((earlier) => at - earlier.evidence.at <= CAMPAIGN_WINDOW);
  const own = recent.filter((earlier) => actorOf(earlier) === actorOf(stop));
  const displaced = own.length >= MAX_STOPS_OF_ACTOR ? own[0] : undefined;
  list.sightings = [...recent.filter((earlier) => earlier !== displaced), stop];
  return list;
}

function actorOf({ agentKey, evidence }: Stop): string {
  return evidence.sessionId ?? agentKey;
}

/** Each session counts, and each agent that is in none of them. */
function actorCount(sightings: readonly Stop[]): number {
  const inSessions = sightings.filter(({ evidence }) => evidence.sessionId !== undefined);
  const others = sightings.filter(({ agentKey }) => inSessions.every((step) => step.agentKey !== agentKey));
  return new Set([...inSessions, ...others].map(actorOf)).size;
}

function evidenceOf(matches: readonly Match[]): Evidence[] {
  const all = matches.flatMap(({ list }) => list.sightings.map(({ evidence }) => evidence));
  const byDecision = new Map(all.map((evidence) => [evidence.decisionId, evidence]));
  return [...byDecision.values()].sort((first, second) => first.at - second.at);
}

function joinCampaign(matches: readonly Match[], campaignId: string): void {
  for (const { list } of matches) {
    list.campaignId = campaignId;
    list.sightings = [];
  }
}

function summaryOf(shared: Indicator, sightings: readonly Stop[]): string {
  const agents = new Set(sightings.map(({ agentKey }) => agentKey)).size;
  const who = agents >= CAMPAIGN_ACTORS ? `${agents} agents` : `${actorCount(sightings)} agents or sessions`;
  return campaignHeadline(`Within an hour, ${who}`, shared);
}
