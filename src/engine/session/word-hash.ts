import { hashOf } from "../text/language/hash.ts";

/** A 32-bit hash of a text: enough to recognise it again, and all that a memory keeps of it. */
export function wordHash(text: string): number {
  return hashOf(text) >>> 0;
}

/**
 * A Bloom filter, in base64. Its size is fixed and it never forgets: flooding it makes it recognise too
 * much, which stops steps rather than letting them through.
 */
export type Filter = string;

const PROBES = 4;

export function emptyFilter(bytes: number): Filter {
  return btoa("\0".repeat(bytes));
}

export function withValues(filter: Filter, values: readonly string[]): Filter {
  if (values.length === 0) return filter;
  const bytes = Uint8Array.from(atob(filter), (character) => character.charCodeAt(0));
  for (const value of values) {
    for (const bit of bitsOf(value, bytes.length))
      bytes[bit >> 3] = (bytes[bit >> 3] ?? 0) | (1 << (bit & 7));
  }
  return btoa(String.fromCharCode(...bytes));
}

/** Decodes a filter once, for many look-ups. */
export function matcherOf(filter: Filter): (value: string) => boolean {
  const bytes = atob(filter);
  return (value) => bitsOf(value, bytes.length).every((bit) => bytes.charCodeAt(bit >> 3) & (1 << (bit & 7)));
}

function bitsOf(value: string, bytes: number): number[] {
  let state = wordHash(value);
  return Array.from({ length: PROBES }, () => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9;
    return ((state ^ (state >>> 16)) >>> 0) % (bytes * 8);
  });
}

/** The last `limit` distinct members of both lists. */
export function latest<Member>(older: readonly Member[], newer: readonly Member[], limit: number): Member[] {
  return [...new Set([...older, ...newer].reverse())].slice(0, limit).reverse();
}
