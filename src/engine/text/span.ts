/** A stretch of a text, in UTF-16 code units as `String.slice` takes them. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Lists of spans are in order and do not overlap. */
export interface Span extends Range {
  readonly kind: string;
}

/** The matches of a global pattern. `matchAll` would copy the pattern, which costs more than a short search. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    // An empty match would be found again for ever.
    if (match[0] === "") pattern.lastIndex += 1;
  }
  return matches;
}

export function spanOf(match: RegExpExecArray, kind: string): Span {
  return { kind, start: match.index, end: match.index + match[0].length };
}

/** Orders spans and joins those that overlap. Of two that start together, the one listed first gives the kind. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((first, second) => first.start - second.start)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push(span);
    else if (span.end > last.end) merged[merged.length - 1] = { ...last, end: span.end };
  }
  return merged;
}

export function replaceSpans(text: string, spans: readonly Span[], replacement: () => string): string {
  let result = "";
  let position = 0;
  for (const { start, end } of spans) {
    result += text.slice(position, start) + replacement();
    position = end;
  }
  return result + text.slice(position);
}

/** Those of `ordered`, which do not overlap one another, that share a character with `range`. */
export function overlapping<Item extends Range>(ordered: readonly Item[], range: Range): Item[] {
  let first = 0;
  for (let beyond = ordered.length; first < beyond; ) {
    const middle = (first + beyond) >> 1;
    if ((ordered[middle]?.end ?? 0) <= range.start) first = middle + 1;
    else beyond = middle;
  }
  let last = first;
  while ((ordered[last]?.start ?? Infinity) < range.end) last += 1;
  return ordered.slice(first, last);
}
