import { stringify } from "lossless-json";
import { exactNumber } from "./numbers.ts";

/** A double holds any 15 digits, unless an exponent takes them to the end of its range. */
const LONG_NUMBER = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]{1,15}e-\d{3})/i;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.e+-]*)/gi;

/**
 * `JSON.parse`, except that no number loses a digit. For JSON that is to be judged, see `parseStrictJson`.
 * lossless-json's parser would take thirty bytes for each character of a string.
 */
export function parseJson(text: string): unknown {
  const rounded: unknown = JSON.parse(text);
  if (!LONG_NUMBER.test(text)) return rounded;
  const quoted = text.replace(STRING_OR_NUMBER, (token, number?: string) =>
    number && typeof exactNumber(number) !== "number" ? `"${number}"` : token,
  );
  if (quoted.length === text.length) return rounded;
  try {
    return withDigits(rounded, JSON.parse(quoted));
  } catch {
    // Thousands of levels overflow the stack. The engine must see them, in order to refuse them.
    return rounded;
  }
}

/** `spelt` is the same value, with a string for each number that a double cannot hold. */
function withDigits(value: unknown, spelt: unknown): unknown {
  if (typeof value === "number" && typeof spelt === "string") return exactNumber(spelt);
  if (typeof value !== "object" || value === null) return value;
  const [members, speltMembers] = [value, spelt] as [Record<string, unknown>, Record<string, unknown>];
  for (const name of Object.keys(members)) members[name] = withDigits(members[name], speltMembers[name]);
  return members;
}

/** `JSON.stringify`, except that a `bigint` is written as its digits. */
export function stringifyJson(
  value: unknown,
  replacer?: ((name: string, member: unknown) => unknown) | null,
  indent?: number | string,
): string {
  return stringify(value, replacer, indent) ?? "null";
}
