import type { DecisionRecord } from "../../../db/records.ts";
import { MINUTE } from "../../../platform/clock.ts";

export interface Totals {
  readonly decisions: number;
  readonly stops: number;
  /** How many decisions took each number of milliseconds, rounded up to two digits. */
  readonly latencies: Readonly<Record<string, number>>;
}

export const NO_TOTALS: Totals = { decisions: 0, stops: 0, latencies: {} };

export function startOfMinute(time: number): number {
  return time - (time % MINUTE);
}

export function plus(
  totals: Totals,
  records: readonly Pick<DecisionRecord, "decision" | "durationMs">[],
): Totals {
  const latencies = { ...totals.latencies };
  for (const { durationMs } of records) {
    const bin = roundUpToTwoDigits(durationMs);
    latencies[bin] = (latencies[bin] ?? 0) + 1;
  }
  const stops = records.filter(({ decision }) => decision !== "allow").length;
  return { decisions: totals.decisions + records.length, stops: totals.stops + stops, latencies };
}

export function minus(later: Totals, earlier: Totals): Totals {
  const latencies = Object.entries(later.latencies).map(([bin, count]) => [
    bin,
    count - (earlier.latencies[bin] ?? 0),
  ]);
  return {
    decisions: later.decisions - earlier.decisions,
    stops: later.stops - earlier.stops,
    latencies: Object.fromEntries(latencies),
  };
}

/** By nearest rank. Null without decisions. */
export function latencyPercentile({ decisions, latencies }: Totals, percent: number): number | null {
  if (decisions === 0) return null;
  let toPass = Math.ceil((decisions * percent) / 100);
  // An object's whole-number keys come in ascending order.
  for (const [bin, count] of Object.entries(latencies)) {
    toPass -= count;
    if (toPass <= 0) return Number(bin);
  }
  return null;
}

/** Few bins, and yet a comparison with a round limit such as 250 is exact. */
function roundUpToTwoDigits(milliseconds: number): number {
  const whole = Math.max(0, Math.ceil(milliseconds));
  const step = 10 ** Math.max(0, String(whole).length - 2);
  return Math.ceil(whole / step) * step;
}
