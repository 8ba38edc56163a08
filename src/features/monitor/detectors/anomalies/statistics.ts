/** Interpolates between the two nearest values. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((first, second) => first - second);
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)] ?? 0;
  const above = sorted[Math.ceil(position)] ?? 0;
  return below + (above - below) * (position % 1);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/**
 * The fewest successes in `trials` that are reached or passed with at most this `chance`, when each trial
 * succeeds with `probability`. It is `trials + 1` where no count is that unlikely.
 */
export function binomialBound(trials: number, probability: number, chance: number): number {
  if (probability >= 1) return trials + 1;
  // In logarithms, because the first terms underflow.
  let logTerm = trials * Math.log(probability);
  let tail = 0;
  for (let successes = trials; successes > 0; successes--) {
    tail += Math.exp(logTerm);
    if (tail > chance) return successes + 1;
    logTerm += Math.log((successes * (1 - probability)) / ((trials - successes + 1) * probability));
  }
  return 1;
}
