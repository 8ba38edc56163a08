import { parse, stringify } from "lossless-json";
import { exactNumber } from "./numbers.ts";

/** A double holds any 15 digits, unless an exponent takes them to the end of its range. */
const LONG_NUMBER = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]{1,15}e-\d{3})/i;

/** `JSON.parse`, except that no number loses a digit. For JSON that is to be judged, see `parseStrictJson`. */
export function parseJson(text: string): unknown {
  const rounded: unknown = JSON.parse(text);
  if (!LONG_NUMBER.test(text)) return rounded;
  try {
    return parse(text, null, { parseNumber: exactNumber, onDuplicateKey: ({ newValue }) => newValue });
  } catch {
    // Thousands of levels overflow its stack. The engine must see them, in order to refuse them.
    return rounded;
  }
}

/** `JSON.stringify`, except that a `bigint` is written as its digits. */
export function stringifyJson(
  value: unknown,
  replacer?: ((name: string, member: unknown) => unknown) | null,
  indent?: number | string,
): string {
  return stringify(value, replacer, indent) ?? "null";
}
