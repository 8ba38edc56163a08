import type { AnomalyKind } from "../../../../events/kinds/detection.ts";
import { HOUR, MINUTE } from "../../../../platform/clock.ts";
import { durationInWords } from "../../../../platform/durations.ts";
import { isBlanketStop, isStop } from "../../stops.ts";
import { type Anomaly, detectedBy, type Report } from "../detection.ts";
import { agentInWords } from "../headlines.ts";
import type { Evidence, Observation } from "../observation.ts";
import { type Baseline, LEARNING_DECISIONS } from "./baseline.ts";
import { recordFirstSeen } from "./first-seen.ts";
import { countDecision, learnBlock, spikeOf } from "./rate.ts";
import { isCalm, isUnusual, stopShares, withOutcome } from "./stop-share.ts";

/** A spike or a first that comes within this time of the last one belongs to the same anomaly. */
const EPISODE_GAP = HOUR;
/** A spike that lasts longer becomes the agent's usual rate. */
const LONGEST_SPIKE = HOUR;
const MAX_LATEST_STOPS = 20;

/** One way in which a decision departs from its agent's past. */
interface Deviation extends Pick<Anomaly, "kind" | "measure"> {
  /** Continues a sentence that begins with the agent. */
  readonly predicate: string;
  readonly evidence: readonly Pick<Evidence, "decisionId" | "at">[];
  readonly subjects?: readonly string[];
}

/** Compares a decision with its agent's baseline, and adds it to that. */
export function detectAnomalies(baseline: Baseline, observation: Observation): Report[] {
  const isLearning = baseline.decisions < LEARNING_DECISIONS;
  endEpisodes(baseline, observation.at);
  const deviations = [
    ...inStopShare(baseline, observation, isLearning),
    ...inRate(baseline, observation),
    ...inFirstSeen(baseline, observation),
  ];
  baseline.decisions += 1;
  baseline.lastSeenAt = observation.at;
  return isLearning ? [] : deviations.map((deviation) => reportOf(baseline, observation, deviation));
}

/** A `stop_share` episode is not ended here: it lasts until the share falls. */
function endEpisodes({ episodes }: Baseline, at: number): void {
  for (const kind of ["request_rate", "new_effect", "new_host"] satisfies AnomalyKind[]) {
    if (at - (episodes[kind]?.lastAt ?? at) > EPISODE_GAP) delete episodes[kind];
  }
}

function inStopShare(baseline: Baseline, { record, at }: Observation, isLearning: boolean): Deviation[] {
  if (isBlanketStop(record)) return [];
  const isStopped = isStop(record);
  const stop = { decisionId: record.id, at, position: baseline.decisions };
  baseline.outcomes = withOutcome(baseline.outcomes, isStopped);
  if (isStopped) baseline.latestStops = [...baseline.latestStops, stop].slice(-MAX_LATEST_STOPS);

  const isOngoing = baseline.episodes.stop_share !== undefined;
  if (isLearning || !(isStopped || isOngoing)) return [];
  const shares = stopShares(baseline.outcomes);
  if (shares.every(isCalm)) delete baseline.episodes.stop_share;
  const share = shares.find((candidate) => (isOngoing ? !isCalm(candidate) : isUnusual(candidate)));
  if (!share || !isStopped) return [];

  const { stops, window, usualShare } = share;
  const inWindow = baseline.latestStops.filter(({ position }) => stop.position - position < window);
  const usually = `${Math.round(100 * usualShare)}%`;
  return [
    {
      kind: "stop_share",
      predicate: `was stopped in ${stops} of its last ${window} decisions, against a usual ${usually}`,
      measure: { observed: stops / window, usual: usualShare },
      evidence: isOngoing ? [stop] : inWindow,
    },
  ];
}

function inRate(baseline: Baseline, { record, at }: Observation): Deviation[] {
  baseline.latestDecisions.push({ decisionId: record.id, at });
  const block = countDecision(baseline.pace, at - baseline.lastSeenAt);
  if (block === undefined) return [];

  const evidence = baseline.latestDecisions.splice(0);
  const spike = spikeOf(baseline.pace, block);
  const spikeLength = at - (baseline.episodes.request_rate?.since ?? at);
  if (!spike || spikeLength > LONGEST_SPIKE) learnBlock(baseline.pace, block);
  if (!spike) return [];

  const { decisions, time, usualTime } = spike;
  const perMinute = (elapsed: number): number => Math.round((10 * decisions * MINUTE) / elapsed) / 10;
  return [
    {
      kind: "request_rate",
      predicate: `asked ${decisions} times in ${durationInWords(time)}, against a usual ${durationInWords(usualTime)} at its busiest`,
      measure: { observed: perMinute(time), usual: perMinute(usualTime) },
      evidence,
    },
  ];
}

function inFirstSeen(baseline: Baseline, observation: Observation): Deviation[] {
  const { hosts, effects } = recordFirstSeen(baseline, observation);
  const evidence = [observation.evidence];
  const after = `after ${baseline.decisions} decisions`;
  const deviations = [
    { kind: "new_effect", subjects: effects, predicate: `tried a risky effect that is new to it ${after}` },
    { kind: "new_host", subjects: hosts, predicate: `turned to a host that is new to it ${after}` },
  ] as const;
  return deviations
    .filter(({ subjects }) => subjects.length > 0)
    .map((first) => ({ ...first, predicate: `${first.predicate}: ${first.subjects.join(", ")}`, evidence }));
}

function reportOf({ episodes }: Baseline, observation: Observation, deviation: Deviation): Report {
  const { kind, predicate, measure, subjects = [] } = deviation;
  const { at, evidence: latest } = observation;
  const { agentId } = latest;
  const evidence = deviation.evidence.map(({ decisionId, at: answeredAt }) =>
    decisionId === latest.decisionId ? latest : { decisionId, agentId, at: answeredAt },
  );

  const episode = episodes[kind];
  if (episode) {
    episodes[kind] = { ...episode, lastAt: at };
    return { type: "growth", id: episode.id, at, evidence, subjects };
  }
  const detected = detectedBy(observation, "anomaly", evidence, kind);
  episodes[kind] = { id: detected.id, since: at, lastAt: at };
  return {
    ...detected,
    type: "anomaly",
    kind,
    agentId,
    measure,
    subjects,
    summary: `${agentInWords(agentId)} ${predicate}.`,
  };
}
