import type { Description } from "./clues.ts";

/** With the longest clues, these stay within the limits on a condition's length and size. */
const MAX_DRAFT_CLUES = 7;

/** A body for `POST /api/policies`. */
export interface DraftPolicy {
  readonly name: string;
  readonly decision: "review" | "deny";
  readonly when: string;
}

export function draftPolicyOf({ name, shape, clues }: Description, isDenied: boolean): DraftPolicy {
  // An exact value says more than a word, and a long word more than a short one.
  const weight = (clue: string): number =>
    clue.includes(".contains(") ? clue.length : Number.MAX_SAFE_INTEGER;
  const telling = new Set(clues.toSorted((a, b) => weight(b) - weight(a)).slice(0, MAX_DRAFT_CLUES));
  return {
    name: `New pattern: ${name}`,
    decision: isDenied ? "deny" : "review",
    when: [shape, ...clues.filter((clue) => telling.has(clue))].join("\n&& "),
  };
}
