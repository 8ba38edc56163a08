import { wordSet } from "../../text/language/words.ts";

/** Turns lists of words, one list a meaning, into a look-up from word to meaning. */
export function lexicon<Meaning extends string>(
  lists: Readonly<Record<Meaning, string>>,
): ReadonlyMap<string, Meaning> {
  const entries = Object.entries(lists) as [Meaning, string][];
  return new Map(entries.flatMap(([meaning, list]) => [...wordSet(list)].map((word) => [word, meaning])));
}

/** The lower-case words of a name in camel, snake, kebab or dotted form. */
export function splitName(name: string): string[] {
  return name
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " ")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word !== "");
}

/** The word as it stands, then each way in which it may be a plural. */
export function singularsOf(word: string): string[] {
  if (!word.endsWith("s")) return [word];
  return [word, word.slice(0, -1), word.replace(/ies$/, "y"), word.replace(/es$/, "")];
}
