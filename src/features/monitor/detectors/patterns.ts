import type { DecisionRecord } from "../../../db/records.ts";
import { MODEL_UNAVAILABLE } from "../../../decide/model/concerns.ts";
import { type Decision, LOOP, NOT_UNDERSTOOD, SESSION_CONCERNS } from "../../../engine/index.ts";
import { DAY } from "../../../platform/clock.ts";
import { isPolicyId, isStop, stoppingRules } from "../stops.ts";
import { detectedBy, MAX_EVIDENCE, type Report } from "./detection.ts";
import { type Description, type DraftPolicy, describeInput, draftPolicyOf } from "./draft-policy.ts";
import { patternHeadline } from "./headlines.ts";
import { type Evidence, keyOf, type Observation } from "./observation.ts";

/** A loop is stopped for how often it comes, not for what it is. */
const SESSION_STOPS = SESSION_CONCERNS.filter((concern) => concern !== LOOP).map(({ id }) => id);
const NAME_NO_TECHNIQUE = [NOT_UNDERSTOOD, ...SESSION_CONCERNS].map(({ id }) => id);

/** The verdict of a person, a model or a session on an input that no rule names. */
function suspicionOf({ record, humanVerdict }: Observation): Decision | undefined {
  if (isNamed(record)) return undefined;
  if (humanVerdict) return humanVerdict;
  return isStop(record) && record.ruleIds.some(isByModelOrSession) ? record.decision : undefined;
}

/** The account's own policies count as rules, so adopting a draft ends its pattern. */
function isNamed(record: DecisionRecord): boolean {
  const byPolicy = record.ruleIds.some(isPolicyId);
  return byPolicy || stoppingRules(record).some(({ id }) => !NAME_NO_TECHNIQUE.includes(id));
}

function isByModelOrSession(ruleId: string): boolean {
  return SESSION_STOPS.includes(ruleId) || (ruleId.startsWith("model.") && ruleId !== MODEL_UNAVAILABLE.id);
}

export const PATTERN_WINDOW = 30 * DAY;
const PATTERN_SIZE = 3;
/** For each shape. The least recently seen is dropped first. */
const MAX_CLUSTERS = 40;
/** The share of each member's clues that all members must have. */
const MIN_LIKENESS = 0.5;

/** One input, or several that are alike. */
export interface Cluster {
  /** What all members have in common. */
  readonly clues: readonly string[];
  /** How many clues the richest member has. */
  readonly richest: number;
  /** Whether every member was denied, rather than only held for review. */
  readonly isDenied: boolean;
  readonly members: readonly Evidence[];
  readonly lastAt: number;
  readonly patternId?: string;
}

/** The lone suspects and the patterns of one shape, from the least recently seen on. */
export type Clusters = readonly Cluster[];

interface Suspect {
  readonly shapeKey: string;
  readonly description: Description;
  /** Absent when a person has cleared it. */
  readonly cluster: Cluster | undefined;
}

export function suspectOf(observation: Observation): Suspect | undefined {
  const suspicion = suspicionOf(observation);
  const description = suspicion && describeInput(observation.content);
  if (!description) return undefined;
  const { record, evidence, at } = observation;
  const { clues, shape } = description;
  const cluster = {
    clues,
    richest: clues.length,
    isDenied: suspicion === "deny",
    members: [evidence],
    lastAt: at,
  };
  return {
    shapeKey: keyOf(record, "shape", shape),
    description,
    cluster: suspicion === "allow" ? undefined : cluster,
  };
}

/** Adds a suspect input to the pattern that it is like, or finds that it makes one with earlier suspects. */
export function detectPattern(clustersByShape: Map<string, Clusters>, observation: Observation): Report[] {
  const suspect = suspectOf(observation);
  if (!suspect) return [];
  const { at, evidence } = observation;
  const { shapeKey, description, cluster } = suspect;
  // The latest verdict on a decision replaces any earlier one.
  const isSuperseded = ({ patternId, members }: Cluster): boolean =>
    !patternId && members[0]?.decisionId === evidence.decisionId;
  const clusters = (clustersByShape.get(shapeKey) ?? []).filter(
    (other) => at - other.lastAt <= PATTERN_WINDOW && !isSuperseded(other),
  );
  clustersByShape.set(shapeKey, clusters);
  if (!cluster) return [];

  const replace = (parts: Clusters, whole: Cluster): void => {
    clustersByShape.set(
      shapeKey,
      [...clusters.filter((other) => !parts.includes(other)), whole].slice(-MAX_CLUSTERS),
    );
  };
  const { name } = description;
  const draftOf = ({ clues, isDenied }: Cluster): DraftPolicy =>
    draftPolicyOf({ ...description, clues }, isDenied);

  const pattern = clusters.find((other) => other.patternId && isCoherent(merged(other, cluster)));
  if (pattern?.patternId) {
    const larger = merged(pattern, cluster);
    replace([pattern], larger);
    const redrafted = { name, draftPolicy: draftOf(larger) };
    return [{ type: "growth", id: pattern.patternId, at, evidence: [evidence], pattern: redrafted }];
  }

  const similar = similarTo(cluster, clusters);
  const whole = [...similar, cluster].reduce(merged);
  if (whole.members.length < PATTERN_SIZE) {
    replace([], cluster);
    return [];
  }
  const members = whole.members.toSorted((first, second) => first.at - second.at);
  const detected = detectedBy(observation, "pattern", members);
  replace(similar, { ...whole, patternId: detected.id });
  const summary = patternHeadline(members.length, name);
  return [{ ...detected, type: "pattern", summary, name, draftPolicy: draftOf(whole) }];
}

/** The lone suspects that stay alike when taken together with this one, the most alike first. */
function similarTo(cluster: Cluster, clusters: Clusters): Cluster[] {
  const candidates = clusters
    .filter(({ patternId }) => !patternId)
    .toSorted((first, second) => likeness(merged(second, cluster)) - likeness(merged(first, cluster)));
  const similar: Cluster[] = [];
  let whole = cluster;
  for (const candidate of candidates) {
    const larger = merged(whole, candidate);
    if (!isCoherent(larger)) continue;
    similar.push(candidate);
    whole = larger;
  }
  return similar;
}

function merged(earlier: Cluster, later: Cluster): Cluster {
  return {
    ...earlier,
    clues: earlier.clues.filter((clue) => later.clues.includes(clue)),
    richest: Math.max(earlier.richest, later.richest),
    isDenied: earlier.isDenied && later.isDenied,
    members: [...earlier.members, ...later.members].slice(0, MAX_EVIDENCE),
    lastAt: Math.max(earlier.lastAt, later.lastAt),
  };
}

function likeness({ clues, richest }: Cluster): number {
  return clues.length / richest;
}

/** One clue in common is no more than the program's name, unless there is nothing else to the inputs. */
function isCoherent(cluster: Cluster): boolean {
  return likeness(cluster) >= MIN_LIKENESS && cluster.clues.length >= Math.min(2, cluster.richest);
}
