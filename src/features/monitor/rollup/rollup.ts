import { addTally, busiestFirst, decisionsIn, emptyTally, type Tally } from "./tally.ts";

/** The ways of dividing entries whose keys are the service's own. They outlast retention. */
export const COUNTED = [
  "totals",
  "days",
  "hours",
  "latencies",
  "rules",
  "techniques",
  "keys",
  "operations",
] as const;

/** Those that are keyed by an agent and something that it used. */
const USES = ["types", "tools", "effects", "hosts", "stores", "models", "capabilities"] as const;

/** Those whose keys are users' text. */
export const NAMED = ["agents", "habits", "agentsInSessions", "customers", ...USES] as const;

export type UseDimension = (typeof USES)[number];
export type Dimension = (typeof COUNTED)[number] | (typeof NAMED)[number];

export const DIMENSIONS: readonly Dimension[] = [...COUNTED, ...NAMED];

/** The key of the one tally in `totals`, and of the decisions that name no agent. */
export const NO_NAME = "";

export interface Use {
  readonly agentId: string;
  readonly name: string;
  readonly tally: Tally;
}

export function useKey(agentId: string, name: string): string {
  return JSON.stringify([agentId, name]);
}

/** The tallies of a run of ledger entries. Two runs that follow each other add up to the roll-up of both. */
export class Rollup {
  /** The dimensions from which tallies were dropped to bound a stored roll-up's size. */
  readonly trimmed = new Set<Dimension>();
  readonly #tallies = new Map<Dimension, Map<string, Tally>>();

  by(dimension: Dimension): ReadonlyMap<string, Tally> {
    return this.#tallies.get(dimension) ?? new Map();
  }

  uses(dimension: UseDimension): Use[] {
    return Array.from(this.by(dimension), ([key, tally]) => {
      const [agentId, name]: [string, string] = JSON.parse(key);
      return { agentId, name, tally };
    });
  }

  /** Busiest first, unless `order` says otherwise. */
  ranked(
    dimension: Dimension,
    order: (first: Tally, second: Tally) => number = busiestFirst,
  ): [string, Tally][] {
    return [...this.by(dimension)].sort(([, first], [, second]) => order(first, second));
  }

  /** Busiest first, without those that are known only from calls through the gateway. */
  withDecisions(dimension: "agents" | "customers"): [string, Tally][] {
    return this.ranked(dimension).filter(([, tally]) => decisionsIn(tally) > 0);
  }

  get totals(): Tally {
    return this.by("totals").get(NO_NAME) ?? emptyTally();
  }

  add(dimension: Dimension, key: string, later: Readonly<Tally>): void {
    const tallies = this.#tallies.get(dimension) ?? new Map<string, Tally>();
    this.#tallies.set(dimension, tallies);
    tallies.set(key, addTally(tallies.get(key) ?? emptyTally(), later));
  }

  append(later: Rollup): this {
    for (const dimension of later.trimmed) this.trimmed.add(dimension);
    for (const [dimension, tallies] of later.#tallies) {
      for (const [key, tally] of tallies) this.add(dimension, key, tally);
    }
    return this;
  }
}
