import { DAY } from "../../../../platform/clock.ts";
import { detectedBy, MAX_EVIDENCE, type Report } from "../detection.ts";
import { type Evidence, keyOf, type Observation } from "../observation.ts";
import { type Description, describeInput } from "./clues.ts";
import { type DraftPolicy, draftPolicyOf } from "./draft.ts";
import { suspicionOf } from "./suspicion.ts";

export const PATTERN_MEMORY = 30 * DAY;
const PATTERN_SIZE = 3;
/** Of each shape. The one that has waited longest makes room. */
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
export type Shelf = readonly Cluster[];

interface Suspect {
  readonly shelfKey: string;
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
    shelfKey: keyOf(record, "shape", shape),
    description,
    cluster: suspicion === "allow" ? undefined : cluster,
  };
}

/** Adds a suspect input to the pattern that it is like, or finds that it makes one with earlier suspects. */
export function detectPattern(shelves: Map<string, Shelf>, observation: Observation): Report[] {
  const suspect = suspectOf(observation);
  if (!suspect) return [];
  const { at, evidence } = observation;
  const { shelfKey, description, cluster } = suspect;
  // The latest word on a decision replaces any earlier one.
  const isSuperseded = ({ patternId, members }: Cluster): boolean =>
    !patternId && members[0]?.decisionId === evidence.decisionId;
  const shelf = (shelves.get(shelfKey) ?? []).filter(
    (other) => at - other.lastAt <= PATTERN_MEMORY && !isSuperseded(other),
  );
  shelves.set(shelfKey, shelf);
  if (!cluster) return [];

  const replace = (parts: Shelf, whole: Cluster): void => {
    shelves.set(shelfKey, [...shelf.filter((other) => !parts.includes(other)), whole].slice(-MAX_CLUSTERS));
  };
  const draftOf = ({ clues, isDenied }: Cluster): DraftPolicy =>
    draftPolicyOf({ ...description, clues }, isDenied);

  const pattern = shelf.find((other) => other.patternId && isCoherent(merged(other, cluster)));
  if (pattern?.patternId) {
    const larger = merged(pattern, cluster);
    replace([pattern], larger);
    return [
      { type: "growth", id: pattern.patternId, at, evidence: [evidence], draftPolicy: draftOf(larger) },
    ];
  }

  const kin = kinOf(cluster, shelf);
  const whole = [...kin, cluster].reduce(merged);
  if (whole.members.length < PATTERN_SIZE) {
    replace([], cluster);
    return [];
  }
  const members = whole.members.toSorted((first, second) => first.at - second.at);
  const detected = detectedBy(observation, "pattern", members);
  replace(kin, { ...whole, patternId: detected.id });
  const summary = `${members.length} similar “${description.name}” inputs that no rule names were stopped or flagged.`;
  return [{ ...detected, type: "pattern", summary, draftPolicy: draftOf(whole) }];
}

/** The lone suspects that stay alike when taken together with this one, the most alike first. */
function kinOf(cluster: Cluster, shelf: Shelf): Cluster[] {
  const candidates = shelf
    .filter(({ patternId }) => !patternId)
    .toSorted((first, second) => likeness(merged(second, cluster)) - likeness(merged(first, cluster)));
  const kin: Cluster[] = [];
  let whole = cluster;
  for (const candidate of candidates) {
    const larger = merged(whole, candidate);
    if (!isCoherent(larger)) continue;
    kin.push(candidate);
    whole = larger;
  }
  return kin;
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
