import { DAY, HOUR } from "../../../platform/clock.ts";
import type { Baseline } from "./anomalies/baseline.ts";
import { knownSince } from "./anomalies/repertoire.ts";
import { detectedBy, type Report } from "./detection.ts";
import { isStop } from "./grounds.ts";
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
const CAMPAIGN_ACTORS = 3;
/** So that one noisy agent cannot crowd the others out of a trail. */
const MAX_SIGHTINGS_OF_ACTOR = 10;
/** A review about something that the agent has dealt with for longer is part of its work. */
const ROUTINE_AFTER = DAY;

interface Sighting {
  readonly agentKey: string;
  readonly evidence: Evidence;
}

/** The stops of the last hour that share one indicator. */
export interface Trail {
  /** Emptied when they become part of a campaign. */
  sightings: Sighting[];
  campaignId?: string;
  lastAt: number;
}

interface Lead {
  readonly indicator: KeyedIndicator;
  readonly trail: Trail;
}

/** Those of a stop. An allowed decision has none. */
export function indicatorsOf(observation: Observation): KeyedIndicator[] {
  if (!isStop(observation.record)) return [];
  return [...hostsOf(observation), ...recipientsOf(observation), ...payloadsOf(observation)];
}

/** Adds a stop to the trails of its indicators. One that is on a campaign's trail joins that campaign. */
export function detectCampaign(
  trails: Map<string, Trail>,
  baseline: Baseline,
  observation: Observation,
): Report[] {
  const { at, evidence } = observation;
  const leads = indicatorsOf(observation)
    .filter((indicator) => !isRoutine(indicator, baseline, observation))
    .map((indicator) => ({ indicator, trail: extendTrail(trails, indicator.key, observation) }));
  const ripe = leads.filter(({ trail }) => actorCount(trail.sightings) >= CAMPAIGN_ACTORS);
  const gathered = evidenceOf(ripe);

  const id = leads.find(({ trail }) => trail.campaignId)?.trail.campaignId;
  if (id) {
    claim(ripe, id);
    return [{ type: "growth", id, at, evidence: ripe.length > 0 ? gathered : [evidence] }];
  }
  const [first] = ripe;
  if (!first) return [];
  const detected = detectedBy(observation, "campaign", gathered);
  const summary = summaryOf(shown(first.indicator), first.trail.sightings);
  claim(ripe, detected.id);
  return [{ ...detected, type: "campaign", summary, shared: ripe.map(({ indicator }) => shown(indicator)) }];
}

/** A stop that a person has called harmless no longer counts towards a campaign. */
export function withdrawSighting(trails: Map<string, Trail>, observation: Observation): void {
  for (const { key } of indicatorsOf(observation)) {
    const trail = trails.get(key);
    if (!trail) continue;
    trail.sightings = trail.sightings.filter(({ evidence }) => evidence.decisionId !== observation.record.id);
  }
}

function isRoutine({ key }: KeyedIndicator, baseline: Baseline, { record, at }: Observation): boolean {
  const since = knownSince(baseline.hosts, key) ?? knownSince(baseline.dealings, key) ?? at;
  return record.decision === "review" && at - since > ROUTINE_AFTER;
}

function extendTrail(
  trails: Map<string, Trail>,
  key: string,
  { agentKey, evidence, at }: Observation,
): Trail {
  const stored = trails.get(key);
  const trail = stored && at - stored.lastAt <= CAMPAIGN_WINDOW ? stored : { sightings: [], lastAt: at };
  trail.lastAt = at;
  trails.set(key, trail);
  if (trail.campaignId) return trail;

  const sighting = { agentKey, evidence };
  const recent = trail.sightings.filter((earlier) => at - earlier.evidence.at <= CAMPAIGN_WINDOW);
  const own = recent.filter((earlier) => actorOf(earlier) === actorOf(sighting));
  const displaced = own.length >= MAX_SIGHTINGS_OF_ACTOR ? own[0] : undefined;
  trail.sightings = [...recent.filter((earlier) => earlier !== displaced), sighting];
  return trail;
}

function actorOf({ agentKey, evidence }: Sighting): string {
  return evidence.sessionId ?? agentKey;
}

/** Each session counts, and each agent that is in none of them. */
function actorCount(sightings: readonly Sighting[]): number {
  const inSessions = sightings.filter(({ evidence }) => evidence.sessionId !== undefined);
  const others = sightings.filter(({ agentKey }) => inSessions.every((step) => step.agentKey !== agentKey));
  return new Set([...inSessions, ...others].map(actorOf)).size;
}

function evidenceOf(leads: readonly Lead[]): Evidence[] {
  const all = leads.flatMap(({ trail }) => trail.sightings.map(({ evidence }) => evidence));
  const byDecision = new Map(all.map((evidence) => [evidence.decisionId, evidence]));
  return [...byDecision.values()].sort((first, second) => first.at - second.at);
}

function claim(leads: readonly Lead[], campaignId: string): void {
  for (const { trail } of leads) {
    trail.campaignId = campaignId;
    trail.sightings = [];
  }
}

function summaryOf({ kind, value }: Indicator, sightings: readonly Sighting[]): string {
  const agents = new Set(sightings.map(({ agentKey }) => agentKey)).size;
  const who = agents >= CAMPAIGN_ACTORS ? `${agents} agents` : `${actorCount(sightings)} agents or sessions`;
  return `Within an hour, ${who} were stopped over the same ${kind}: ${value}`;
}
