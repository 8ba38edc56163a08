import { fitsAny, list } from "../programs/words.ts";

/**
 * A test for lower-case paths, from a list of patterns. `/a/b` and `~/a` match from the start and
 * `a/b` anywhere, each with everything under it. A pattern with `*` matches the last name only.
 */
export function pathList(text: string): (path: string) => boolean {
  const patterns = list(text);
  const isAnchored = (pattern: string): boolean => pattern.startsWith("/") || pattern.startsWith("~");
  const names = patterns.filter((pattern) => pattern.includes("*"));
  const places = patterns.filter((pattern) => !pattern.includes("*"));
  const anchored = new Set(places.filter(isAnchored));
  const floating = new Set(places.filter((pattern) => !isAnchored(pattern)));
  const longest = Math.max(0, ...places.map((pattern) => pattern.length));

  const endsAt = (path: string, parentStart: number, start: number, end: number): boolean =>
    (end <= longest && anchored.has(path.slice(0, end))) ||
    floating.has(path.slice(start, end)) ||
    floating.has(path.slice(parentStart, end));

  return (path) => {
    // A floating pattern has one or two segments, so each step looks back no further than that.
    let parentStart = 0;
    for (let start = 0; ; ) {
      const slash = path.indexOf("/", start);
      if (endsAt(path, parentStart, start, slash < 0 ? path.length : slash)) return true;
      if (slash < 0) return fitsAny(path.slice(start), names);
      parentStart = start;
      start = slash + 1;
    }
  };
}
