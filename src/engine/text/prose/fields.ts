import type { Range } from "../span.ts";

/** What stands on each side of a record's quoted value, and seldom around a quotation in prose. */
const PLACES: readonly { readonly before: RegExp; readonly after: RegExp }[] = [
  // A member in JSON or Python.
  { before: /["'] ?: ?/, after: / ?[,}]|\s*$/ },
  // A member in YAML, also where a tool has numbered the lines.
  { before: /^[ \d\t-]{0,32}[a-z_][\w-]{0,29}: /, after: /,?\s*$| +#/ },
  // An attribute in markup or in a log line.
  { before: / [\w-]{1,30}=/, after: /[ >/]|\s*$/ },
  // A cell of a table, and the first of its row.
  { before: /\S[,;]/, after: /[,;\]]|\s*$/ },
  { before: /^/, after: /[,;]\S/ },
  // An item of a list, on the list's line or its own.
  { before: /\[(?:["'][^"'\n]{0,200}["'], ){0,20}/, after: /,|\](?!\()/ },
  { before: /[,[]\r?\n[ \d\t]{1,32}/, after: /,?\s*$/ },
];

function valuesIn(quote: string): string {
  const plain = String.raw`[^${quote}\\]*`;
  // A quote inside the value is escaped or doubled.
  const inside = String.raw`${plain}(?:(?:\\[^]|${quote}${quote})${plain}){0,4096}`;
  const rests = PLACES.map(
    ({ before, after }) => `(?<=(?:${before.source})${quote})${inside}${quote}(?=${after.source})`,
  );
  return `${quote}(?:${rests.join("|")})`;
}

const QUOTED_VALUE = new RegExp(`${valuesIn('"')}|${valuesIn("'")}`, "gm");
const MIN_WORDS = 5;

/** The values of records that are written in quotes and hold prose, without their quotes. */
export function findProseFields(text: string): Range[] {
  const fields: Range[] = [];
  // One match at a time, since a large text can have very many short values.
  QUOTED_VALUE.lastIndex = 0;
  for (let match = QUOTED_VALUE.exec(text); match; match = QUOTED_VALUE.exec(text)) {
    const isProse = match[0].split(/\s+/, MIN_WORDS).length === MIN_WORDS;
    if (isProse) fields.push({ start: match.index + 1, end: QUOTED_VALUE.lastIndex - 1 });
  }
  return fields;
}
