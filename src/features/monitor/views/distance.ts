/** In how many of some decisions each name occurs. */
export interface Frequencies {
  readonly counts: ReadonlyMap<string, number>;
  readonly decisions: number;
}

export function frequenciesOf(namesByDecision: readonly (readonly string[])[]): Frequencies {
  const counts = new Map<string, number>();
  for (const name of namesByDecision.flat()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return { counts, decisions: namesByDecision.length };
}

/**
 * The total variation distance: the share of one mix that would have to move to give the other. "None" counts
 * as a name, so that one request to a new host moves an agent that seldom names a host by little.
 */
export function distanceBetween(first: Frequencies, second: Frequencies): number {
  const [firstShares, secondShares] = [sharesOf(first), sharesOf(second)];
  let overlap = 0;
  for (const [name, share] of firstShares) overlap += Math.min(share, secondShares.get(name) ?? 0);
  return Math.max(1 - overlap, 0);
}

function sharesOf({ counts, decisions }: Frequencies): Map<string | null, number> {
  const named = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const whole = Math.max(named, decisions);
  const shares = new Map<string | null, number>([[null, (whole - named) / whole]]);
  for (const [name, count] of counts) shares.set(name, count / whole);
  return shares;
}
