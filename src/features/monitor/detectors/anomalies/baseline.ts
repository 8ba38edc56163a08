import type { AnomalyKind } from "../../../../events/kinds/detection.ts";
import { DAY } from "../../../../platform/clock.ts";
import type { Run } from "../attempts.ts";
import { newPace, type Pace } from "./rate.ts";
import { newSeenSet, type SeenSet } from "./seen-set.ts";
import type { Outcomes } from "./stop-share.ts";

/** An agent is `learning` until it has this many decisions. */
export const LEARNING_DECISIONS = 50;

/** An agent that has been idle for longer starts afresh. */
export const BASELINE_LIFETIME = 90 * DAY;

/** An anomaly that further decisions may still join. */
export interface Episode {
  readonly id: string;
  readonly since: number;
  readonly lastAt: number;
}

/** What an agent usually does. It has a fixed largest size, and holds hashes instead of text. */
export interface Baseline {
  decisions: number;
  lastSeenAt: number;
  outcomes: Outcomes;
  /** With each one's place among the agent's decisions. */
  latestStops: { decisionId: string; at: number; position: number }[];
  /** Those of the block that `pace` is filling. */
  latestDecisions: { decisionId: string; at: number }[];
  pace: Pace;
  hosts: SeenSet;
  uploadHosts: SeenSet;
  /** The rules that have stopped it, and the high-impact kinds of effect that it has been allowed. */
  rules: SeenSet;
  powers: SeenSet;
  /** Whether it has ever been allowed to change something. */
  hasActed: boolean;
  /** Recipients, and the payloads of its stops. */
  dealings: SeenSet;
  episodes: Partial<Record<AnomalyKind, Episode>>;
  run?: Run;
}

export function baselineAt(stored: Baseline | undefined, at: number): Baseline {
  if (stored && at - stored.lastSeenAt <= BASELINE_LIFETIME) return stored;
  return {
    decisions: 0,
    lastSeenAt: at,
    outcomes: "",
    latestStops: [],
    latestDecisions: [],
    pace: newPace(),
    hosts: newSeenSet(),
    uploadHosts: newSeenSet(),
    rules: newSeenSet(),
    powers: newSeenSet(),
    hasActed: false,
    dealings: newSeenSet(),
    episodes: {},
  };
}
