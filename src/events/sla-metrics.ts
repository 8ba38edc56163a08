export const PERCENT = 100;

/** `scale` turns the API's value into the one that people read and type. */
export const METRICS = {
  stop_rate: { name: "Share of decisions stopped", unit: "%", scale: PERCENT },
  false_stop_rate: { name: "Share wrongly stopped", unit: "%", scale: PERCENT },
  p95_latency_ms: { name: "95th percentile of latency", unit: " ms", scale: 1 },
  approval_wait_seconds: { name: "Mean wait for an approval", unit: " s", scale: 1 },
};

/** Rounded, since 0.07 × 100 is not 7. */
export function scaled(value: number, metric: keyof typeof METRICS): number {
  return Number((value * METRICS[metric].scale).toPrecision(12));
}
