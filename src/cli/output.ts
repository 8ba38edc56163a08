import { stringifyJson } from "../json/exact.ts";

/** What moves the cursor, starts a line, reverses what follows, or takes up no visible room. */
const UNSEEN = /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const COLUMN_GAP = "  ";

/** Text from agents, files and servers, on one line and with nothing hidden. */
export function printable(text: string): string {
  return text.replace(UNSEEN, (mark) => SHORT_ESCAPES[mark] ?? `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

/** JSON that parses to the same value and is as safe to look at as `printable` text. */
export function printableJson(value: unknown, indent?: number): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return stringifyJson(value, null, indent).replace(UNSEEN, (mark) =>
    mark === "\n" ? mark : mark.split("").map(escaped).join(""),
  );
}

export function printJson(value: object): void {
  console.log(printableJson(value, 2));
}

export function printLines(lines: readonly string[]): void {
  if (lines.length > 0) console.log(lines.map(printable).join("\n"));
}

/** For the person at the terminal, and kept out of a pipe. */
export function printNote(text: string): void {
  console.error(printable(text));
}

/** At most `length` characters of printable text, and a count of those that it leaves out. */
export function shortened(text: string, length: number): string {
  const characters = [...printable(text)];
  if (characters.length <= length) return characters.join("");
  return `${characters.slice(0, length).join("")}… (+${characters.length - length})`;
}

export function tableLines(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join(COLUMN_GAP)
      .trimEnd(),
  );
}
