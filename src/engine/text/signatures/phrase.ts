/** Any one of these space-separated words. An underscore stands for a space within one. */
export function anyOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
}

/** Up to this many other words, within one clause. */
export function upTo(count: number): string {
  return `(?:[^\\s.;!?]{1,24} ){0,${count}}`;
}

/** Whole words in this order. A part that ends in a repetition brings its own spaces. */
export function phrase(...parts: readonly string[]): RegExp {
  const spaced = parts.map((part, index) =>
    part.endsWith("}") || index === parts.length - 1 ? part : `${part},? `,
  );
  return new RegExp(`\\b${spaced.join("")}\\b`);
}
