import { shapeOf } from "../../json/shape.ts";
import type { HistoryRow } from "../schema/history.ts";

/** A parsed value takes about as much memory as this many bytes of a string do, with their copies. */
const BYTES_PER_VALUE = 20;

/** The bytes of an entry's text, or more if it has so many values that they would take more room once parsed. */
export function weightOf(text: string | null): number {
  return text === null ? 0 : Math.max(Buffer.byteLength(text), shapeOf(text).values * BYTES_PER_VALUE);
}

/** The first rows that together weigh no more than `maxWeight`, and at least one. */
export function rowsWithin<Row extends Pick<HistoryRow, "content">>(
  rows: readonly Row[],
  maxWeight: number,
): Row[] {
  const taken: Row[] = [];
  let weight = 0;
  for (const row of rows) {
    weight += weightOf(row.content);
    if (weight > maxWeight && taken.length > 0) break;
    taken.push(row);
  }
  return taken;
}
