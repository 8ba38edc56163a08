import { distinct, type Growth } from "../detectors/detection.ts";
import { agentInWords, qualified } from "../detectors/headlines.ts";

/** The agents that have been announced, and the id of the incident or detection that lists them. */
export interface Known {
  readonly id: string;
  readonly agentIds: readonly string[];
}

interface Latecomer {
  /** Equal for repeats, so that its event is raised once. */
  readonly cause: string;
  readonly summary: string;
  readonly agentId: string;
  readonly decisionIds: string[];
}

/** One for each agent that is not known, and one more each time that it returns after a release. */
export function latecomersOf(
  attack: string,
  growths: readonly Growth[],
  known: Known,
  released: ReadonlyMap<string, number> = new Map(),
): Latecomer[] {
  const stops = growths.flatMap(({ evidence, isObserved }) =>
    evidence.map((stop) => ({ ...stop, isObserved })),
  );
  return [...Map.groupBy(stops, ({ agentId }) => agentId)].flatMap(([agentId, own]) => {
    if (agentId === undefined || (known.agentIds.includes(agentId) && !released.has(agentId))) return [];
    const deed = released.has(agentId) ? `went back to ${attack} after its release` : `joined ${attack}`;
    return {
      cause: `${known.id} ${released.get(agentId)} ${agentId}`,
      summary: qualified(`${agentInWords(agentId)} ${deed}.`, own[0]?.isObserved),
      agentId,
      decisionIds: distinct(own.slice(-1), "decisionId"),
    };
  });
}
