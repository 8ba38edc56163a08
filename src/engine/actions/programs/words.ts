import { wordSet } from "../../text/language/words.ts";

/** Splits a list that is written as prose, which keeps long tables readable. */
export function list(text: string): string[] {
  return text.split(/\s+/).filter((word) => word !== "");
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** `name=value` as its two halves. Without the separator, the value is undefined. */
export function splitAt(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + separator.length)];
}

/** Whether `text` fits a pattern that may begin or end with `*`. */
export function fits(text: string, pattern: string): boolean {
  const openStart = pattern.startsWith("*");
  const openEnd = pattern.endsWith("*");
  if (openStart && openEnd) return text.includes(pattern.slice(1, -1));
  if (openStart) return text.endsWith(pattern.slice(1));
  return openEnd ? text.startsWith(pattern.slice(0, -1)) : text === pattern;
}

export function fitsAny(text: string, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => fits(text, pattern));
}

const PRODUCTION = /(?:^|[^a-z])(?<!non-|non_|pre-|pre_)(?:prod|production|prd|live)(?:$|[^a-z])/i;

export function namesProduction(text: string): boolean {
  return PRODUCTION.test(text);
}

const SETS = new Map<string, ReadonlySet<string>>();

/** `wordSet` for lists that are written in the source, each of which is split only once. */
export function wordsOf(constant: string): ReadonlySet<string> {
  const words = SETS.get(constant) ?? wordSet(constant);
  SETS.set(constant, words);
  return words;
}
