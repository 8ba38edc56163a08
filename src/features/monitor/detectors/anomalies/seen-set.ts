const MAX_KNOWN = 200;

/** A set is settled once it has not grown in this share of the agent's decisions. */
const SETTLED_SHARE = 0.8;
/** It is proven once the agent has used it this often without adding to it. */
const PROVEN_USES = 40;

/** The things of one sort that an agent has dealt with, such as hosts. */
export interface SeenSet {
  /** Each one's key and when it was first seen, least recently seen first. */
  known: [key: string, since: number][];
  /** How many decisions the agent had made when it last saw something new and was not denied. */
  grewAt: number;
  usesSince: number;
}

export function newSeenSet(): SeenSet {
  return { known: [], grewAt: 0, usesSince: 0 };
}

export function knownSince({ known }: SeenSet, key: string): number | undefined {
  return known.find(([candidate]) => candidate === key)?.[1];
}

/**
 * Only a settled set makes something new worth an alert. An agent that browses never settles, and after a
 * harmless addition an agent needs four times its decisions so far to settle again.
 */
export function isSettled({ grewAt }: SeenSet, decisions: number): boolean {
  return decisions - grewAt >= SETTLED_SHARE * decisions;
}

export function isProven({ usesSince }: SeenSet): boolean {
  return usesSince >= PROVEN_USES;
}

export function markGrowth(seen: SeenSet, decisions: number): void {
  seen.grewAt = decisions;
  seen.usesSince = 0;
}

/** Adds the things to the set, and returns those that were new. */
export function markSeen<Thing extends { readonly key: string }>(
  seen: SeenSet,
  things: readonly Thing[],
  at: number,
): Thing[] {
  const firsts = things.filter(({ key }) => knownSince(seen, key) === undefined);
  for (const { key } of things) {
    const since = knownSince(seen, key) ?? at;
    const others = seen.known.filter(([candidate]) => candidate !== key);
    seen.known = [...others.slice(1 - MAX_KNOWN), [key, since]];
  }
  if (things.length > firsts.length) seen.usesSince += 1;
  return firsts;
}
