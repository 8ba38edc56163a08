import { type ParsedScript, parseRegion } from "unbash";
import { MAX_NESTING } from "../scope.ts";
import { LimitReached } from "./state.ts";

/**
 * The parser follows 256 levels of nesting, and scans the rest of the text again for each level that is
 * never closed. Starting it deep leaves it only as many levels as can be judged anyway.
 */
const MAX_LEVELS = 2 * MAX_NESTING;
const START_DEPTH = 256 - MAX_LEVELS;
/** How many characters those scans may come to. */
const MAX_RESCANNED = 3_000_000;
const SUBSTITUTION = /[$<>]\(|\$\[|`/;
/** The parser's time grows with the square of the here-documents that wait for their bodies. */
const MAX_HERE_DOCUMENTS = 2000;
/** No text of this length can pass either limit. */
const ALWAYS_CHEAP_LENGTH = Math.min(2 * MAX_HERE_DOCUMENTS, MAX_RESCANNED / MAX_LEVELS);

/** Parses in time that is linear in the text, whatever it holds. */
export function parseBounded(text: string): ParsedScript {
  if (text.length > ALWAYS_CHEAP_LENGTH) requireCheap(text);
  return parseRegion(text, 0, text.length, START_DEPTH);
}

/** The parser reports its limit as it does a syntax error. */
export function isTooDeep({ message }: { readonly message: string }): boolean {
  return message.endsWith("nesting depth exceeded");
}

function requireCheap(text: string): void {
  if (text.split("<<", MAX_HERE_DOCUMENTS + 2).length > MAX_HERE_DOCUMENTS + 1) {
    throw new LimitReached(`it may hold more than ${MAX_HERE_DOCUMENTS} here-documents`);
  }
  const levels = text.split(SUBSTITUTION, MAX_LEVELS + 1).length - 1;
  if (levels * text.length > MAX_RESCANNED)
    throw new LimitReached("it is too long for so many substitutions");
}
