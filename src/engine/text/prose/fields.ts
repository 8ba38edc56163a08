import { matchesOf, type Range } from "../span.ts";

/** What stands before a value in JSON, Python, YAML or CSV. Prose has a word and a space there. */
const BEFORE = /["'] ?: ?|^[ -]{0,12}[a-z_]\w{0,29}: |\S,|(?:["'\]}\d],|\[)\s{0,40}|^/;
const AFTER = /,\S|, ?["']|,?\r?$| ?[}\]]/;

/** A quote inside the value is escaped or doubled. */
function valueIn(quote: string): string {
  const plain = String.raw`[^${quote}\\]*`;
  const inside = String.raw`${plain}(?:(?:\\[^]|${quote}${quote})${plain}){0,4096}`;
  return `${quote}(?<=(?:${BEFORE.source})${quote})${inside}${quote}(?=${AFTER.source})`;
}

const QUOTED_VALUE = new RegExp(`${valueIn('"')}|${valueIn("'")}`, "gm");
const MIN_WORDS = 5;

/** The values of records that are written in quotes and hold prose, without the quotes and the space inside them. */
export function findProseFields(text: string): Range[] {
  return matchesOf(text, QUOTED_VALUE).flatMap(({ index, 0: quoted }) => {
    const value = quoted.slice(1, -1).trim();
    const start = index + quoted.indexOf(value, 1);
    return value.split(/\s+/, MIN_WORDS).length === MIN_WORDS ? { start, end: start + value.length } : [];
  });
}
