const MAX_KNOWN = 200;

/** A repertoire is settled once it has not grown in this share of the agent's decisions. */
const SETTLED_SHARE = 0.8;
/** It is proven once the agent has drawn on it this often without adding to it. */
const PROVEN_USES = 40;

/** The things of one sort that an agent has dealt with, such as hosts. */
export interface Repertoire {
  /** Each one's key and when it was first met, from the least recently met on. */
  known: [key: string, since: number][];
  /** How many decisions the agent had made when it last met something new and was not denied. */
  grewAt: number;
  usesSince: number;
}

export function newRepertoire(): Repertoire {
  return { known: [], grewAt: 0, usesSince: 0 };
}

export function knownSince({ known }: Repertoire, key: string): number | undefined {
  return known.find(([candidate]) => candidate === key)?.[1];
}

/**
 * Something new is news only from an agent that has long met nothing new. One that browses never settles,
 * and after a harmless first an agent must go four times as long as it has lived to settle again.
 */
export function isSettled({ grewAt }: Repertoire, decisions: number): boolean {
  return decisions - grewAt >= SETTLED_SHARE * decisions;
}

export function isProven({ usesSince }: Repertoire): boolean {
  return usesSince >= PROVEN_USES;
}

export function markGrowth(repertoire: Repertoire, decisions: number): void {
  repertoire.grewAt = decisions;
  repertoire.usesSince = 0;
}

/** Takes these in, and gives those that were new. */
export function meet<Thing extends { readonly key: string }>(
  repertoire: Repertoire,
  things: readonly Thing[],
  at: number,
): Thing[] {
  const firsts = things.filter(({ key }) => knownSince(repertoire, key) === undefined);
  for (const { key } of things) {
    const since = knownSince(repertoire, key) ?? at;
    const others = repertoire.known.filter(([candidate]) => candidate !== key);
    repertoire.known = [...others.slice(1 - MAX_KNOWN), [key, since]];
  }
  if (things.length > firsts.length) repertoire.usesSince += 1;
  return firsts;
}
