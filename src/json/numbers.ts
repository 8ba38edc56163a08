import { splitNumber } from "lossless-json";

/** A double holds any 15 digits. */
const SHORT = /^-?[\d.]{1,15}$/;
const INTEGER = /^(-?\d+)(?:\.0+)?$/;
const DECIMAL = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** The most that `toPrecision` writes. */
const MAX_PRECISION = 100;

/**
 * A JSON number with all of its digits: a `number` where that holds them, or else a `bigint` for an integer
 * and the text itself for a decimal. Past the range of a double it is infinite, as in `JSON.parse`.
 */
export function exactNumber(text: string): number | bigint | string {
  const nearest = Number(text);
  if (SHORT.test(text) || !Number.isFinite(nearest)) return nearest;
  const integer = INTEGER.exec(text)?.[1];
  if (integer !== undefined) return Number.isSafeInteger(nearest) ? nearest : BigInt(integer);
  return isSpellingOf(nearest, text) ? nearest : text;
}

/** Whether it is any of the three things that `exactNumber` gives. */
export function isJsonNumber(value: unknown): value is number | bigint | string {
  if (typeof value === "string") return DECIMAL.test(value) && typeof exactNumber(value) === "string";
  return typeof value === "number" || typeof value === "bigint";
}

function isSpellingOf(double: number, text: string): boolean {
  const { digits } = splitNumber(text);
  if (digits === splitNumber(String(double)).digits) return true;
  // C, Swift and Java can write the double 0.1 as 0.10000000000000001. A whole number may be an id.
  if (Number.isInteger(double) || digits.length > MAX_PRECISION) return false;
  return digits === splitNumber(double.toPrecision(digits.length)).digits;
}
