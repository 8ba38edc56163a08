import { DAY, HOUR } from "../../../platform/clock.ts";
import type { Digest } from "../rollup/digest.ts";
import { emptyTally, type Tally } from "../rollup/tally.ts";

export const INTERVALS = {
  hour: { length: HOUR, dimension: "hours" },
  day: { length: DAY, dimension: "days" },
} as const;

export type Interval = keyof typeof INTERVALS;

/** How far back a series goes where there is nothing to count. */
const MAX_EMPTY_LEAD = 366 * DAY;

export interface Bounds {
  readonly from: number;
  readonly to: number;
}

/** Each UTC hour or day of the period up to now, by its start, the empty ones too. */
export function seriesOf(digest: Digest, interval: Interval, { from, to }: Bounds): [number, Tally][] {
  const { length, dimension } = INTERVALS[interval];
  const end = Math.min(to, Math.max(Date.now(), digest.totals.lastAt));
  const start = Math.max(from, Math.min(digest.totals.firstAt, end - MAX_EMPTY_LEAD));
  const points: [number, Tally][] = [];
  if (start > end) return points;
  for (let at = Math.floor(start / length) * length; at <= end; at += length) {
    points.push([at, digest.by(dimension).get(String(at)) ?? emptyTally()]);
  }
  return points;
}
