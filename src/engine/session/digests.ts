import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { hashOf } from "../text/language/hash.ts";

const DIGEST_LENGTH = 10;
const PROBES = 4;

/** Sixty bits of SHA-256. A digest vouches for a value, so nobody may be able to make a second value that has it. */
export function digestOf(text: string): string {
  return base64Of(sha256(utf8ToBytes(text)).subarray(0, 9)).slice(0, DIGEST_LENGTH);
}

/**
 * A Bloom filter in base64, or "" while it is empty. It never forgets: flooding it makes it recognise too much,
 * which stops steps rather than letting them through.
 */
export type Filter = string;

/** `bytes` is the size that an empty filter is given. */
export function withValues(filter: Filter, values: readonly string[], bytes: number): Filter {
  if (values.length === 0) return filter;
  const bits =
    filter === "" ? new Uint8Array(bytes) : Uint8Array.from(atob(filter), (byte) => byte.charCodeAt(0));
  for (const value of values) {
    for (const bit of bitsOf(value, bits.length)) bits[bit >> 3] = (bits[bit >> 3] ?? 0) | (1 << (bit & 7));
  }
  return base64Of(bits);
}

function base64Of(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes));
}

/** Decodes a filter once, for many look-ups. */
export function matcherOf(filter: Filter): (value: string) => boolean {
  if (filter === "") return () => false;
  const bits = atob(filter);
  return (value) => bitsOf(value, bits.length).every((bit) => bits.charCodeAt(bit >> 3) & (1 << (bit & 7)));
}

function bitsOf(value: string, bytes: number): number[] {
  let state = hashOf(value) >>> 0;
  return Array.from({ length: PROBES }, () => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9;
    return ((state ^ (state >>> 16)) >>> 0) % (bytes * 8);
  });
}

/** The last `limit` distinct members of both lists. */
export function latest<Member>(older: readonly Member[], newer: readonly Member[], limit: number): Member[] {
  return [...new Set([...older, ...newer].reverse())].slice(0, limit).reverse();
}
