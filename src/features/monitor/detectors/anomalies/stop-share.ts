import { binomialBound, quantile } from "./statistics.ts";

/**
 * The short window sees an agent that turns, the long one an agent that drifts. Stops come in runs, as
 * agents retry, so the usual share is taken to be higher by a margin. A run weighs more in a short window.
 */
const WINDOWS = [
  { window: 20, margin: 0.1 },
  { window: 200, margin: 0.03 },
] as const;
const MAX_OUTCOMES = 3000;

/** How rarely a window of an unchanged agent may reach the bound. */
const CHANCE = 1e-5;

const STOP = "1";
const ALLOW = "0";

/** One character for each of an agent's latest decisions, oldest first. */
export type Outcomes = string;

export interface StopShare {
  readonly window: number;
  readonly stops: number;
  readonly usualShare: number;
  /** From this many stops on, the window is an anomaly. */
  readonly bound: number;
}

export function withOutcome(outcomes: Outcomes, isStop: boolean): Outcomes {
  return (outcomes + (isStop ? STOP : ALLOW)).slice(-MAX_OUTCOMES);
}

/** Each window that has at least as long a past to be compared with. */
export function stopShares(outcomes: Outcomes): StopShare[] {
  return WINDOWS.filter(({ window }) => outcomes.length >= 2 * window).map(({ window, margin }) => {
    const blocks: number[] = [];
    for (let end = outcomes.length; end >= window; end -= window) {
      blocks.push(stopsIn(outcomes, end - window, end));
    }
    const [stops = 0, ...past] = blocks;
    // The median, so that an incident in the past does not hide the next.
    const usualShare = quantile(past, 0.5) / window;
    const error = Math.sqrt((usualShare * (1 - usualShare)) / (past.length * window));
    return { window, stops, usualShare, bound: binomialBound(window, usualShare + error + margin, CHANCE) };
  });
}

export function isUnusual({ stops, bound }: StopShare): boolean {
  return stops >= bound;
}

/** Well below the bound, so that a share which hovers around the bound is one anomaly. */
export function isCalm({ window, stops, usualShare, bound }: StopShare): boolean {
  const usualStops = usualShare * window;
  return stops <= usualStops + (bound - usualStops) / 3;
}

function stopsIn(outcomes: Outcomes, from: number, to: number): number {
  let stops = 0;
  for (let index = from; index < to; index++) if (outcomes[index] === STOP) stops += 1;
  return stops;
}
