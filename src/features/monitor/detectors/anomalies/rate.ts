import { MINUTE, SECOND } from "../../../../platform/clock.ts";
import { quantile, sum } from "./statistics.ts";

// A rate is measured in working time: a pause counts as a minute, however long it lasts. So nights and
// weekends do not lower the usual rate, a long task at the usual pace is no spike, and a first burst is
// compared only with itself.

const LONGEST_PAUSE = MINUTE;
const BLOCK_DECISIONS = 10;
const MAX_BLOCKS = 300;
/** In blocks. The long window sees a burst that is no faster than earlier ones, but goes on much longer. */
const WINDOWS = [4, 16] as const;
const MIN_PAST_BLOCKS = 5;
/** Less than this is one burst, whose pace depends on the network more than on the agent. */
const MIN_PAST_TIME = 5 * SECOND;

/** The agent's usual rate is that of its busiest tenth, which an earlier spike hardly moves. */
const BUSY_QUANTILE = 0.1;
const SPIKE_FACTOR = 5;

export interface Pace {
  /** The working time that each block of decisions took, oldest first. */
  blocks: number[];
  /** The block that is filling. */
  elapsed: number;
  decisions: number;
}

export interface Spike {
  readonly decisions: number;
  /** The working time that they took, and that as many usually take. */
  readonly time: number;
  readonly usualTime: number;
}

export function newPace(): Pace {
  return { blocks: [], elapsed: 0, decisions: 0 };
}

/** Counts a decision. Gives the block's time if that completes a block, for `spikeOf` and `learnBlock`. */
export function countDecision(pace: Pace, pause: number): number | undefined {
  pace.elapsed += Math.min(pause, LONGEST_PAUSE);
  pace.decisions += 1;
  if (pace.decisions < BLOCK_DECISIONS) return undefined;
  const block = Math.max(pace.elapsed, 1);
  pace.elapsed = 0;
  pace.decisions = 0;
  return block;
}

export function learnBlock(pace: Pace, block: number): void {
  pace.blocks = [...pace.blocks, block].slice(-MAX_BLOCKS);
}

export function spikeOf({ blocks }: Pace, block: number): Spike | undefined {
  for (const window of WINDOWS) {
    const past = blocks.slice(0, 1 - window);
    if (past.length < MIN_PAST_BLOCKS || sum(past) < MIN_PAST_TIME) continue;
    const recent = (sum(blocks.slice(1 - window)) + block) / window;
    const usual = busyBlockTime(past, window);
    if (Math.max(recent, block) * SPIKE_FACTOR > usual) continue;
    return { decisions: window * BLOCK_DECISIONS, time: window * recent, usualTime: window * usual };
  }
  return undefined;
}

/** A block's time in the busiest stretches of `window` blocks, or in the whole past where that is shorter. */
function busyBlockTime(past: readonly number[], window: number): number {
  const length = Math.min(window, past.length);
  const stretches: number[] = [];
  let time = 0;
  for (const [index, block] of past.entries()) {
    time += block - (past[index - length] ?? 0);
    if (index >= length - 1) stretches.push(time);
  }
  return quantile(stretches, BUSY_QUANTILE) / length;
}
