import { distance } from "fastest-levenshtein";

const MAX_LISTED_NAMES = 12;

/** What to say of a name that is none of `known`. It continues a sentence that begins with the name. */
export function wordUnknown(name: string, noun: string, known: readonly string[]): string {
  if (known.length === 0) return `is not a known ${noun}: none is taken here`;
  const [nearest, ...others] = known.toSorted((first, second) => gap(name, first) - gap(name, second));
  const rest = others.length > 0 && others.length <= MAX_LISTED_NAMES ? ` (then ${others.join(", ")})` : "";
  return `is not a known ${noun}. The nearest is ${nearest}${rest}`;
}

/** From 0 to 1. Letter case and separators count for nothing, since `agent_id` means `agentId`. */
function gap(first: string, second: string): number {
  const [one, other] = [bare(first), bare(second)];
  return distance(one, other) / Math.max(one.length, other.length, 1);
}

function bare(name: string): string {
  return name.toLowerCase().replaceAll(/[\s_-]/g, "");
}
