import { HASH_BYTES, type Weights } from "../../src/engine/text/language/linear-model.ts";
import type { Fitted, Row } from "./regression.ts";

/** Bounds the size of the bundle. The features with the least say are left out. */
const MAX_ROWS = 12_000;
const LARGEST_BYTE = 127;
const DIGITS = 4;

function strengthOf(row: Row): number {
  return Math.max(...row.map(Math.abs));
}

function rounded(value: number): number {
  return Number(value.toPrecision(DIGITS));
}

export function pack({ bias, rows }: Fitted): Weights {
  const ranked = [...rows].map(([feature, row]) => ({ feature, row, strength: strengthOf(row) }));
  const kept = ranked.sort((one, other) => other.strength - one.strength).slice(0, MAX_ROWS);
  const scale = rounded((kept[0]?.strength ?? 1) / LARGEST_BYTE);

  const rowBytes = HASH_BYTES + bias.length;
  const bytes = Buffer.alloc(kept.length * rowBytes);
  for (const [index, { feature, row }] of kept.entries()) {
    const offset = index * rowBytes;
    bytes.writeUInt32BE(feature, offset);
    bytes.set(
      row.map((weight) => Math.round(weight / scale)),
      offset + HASH_BYTES,
    );
  }
  return { scale, bias: [...bias].map(rounded), rows: bytes.toString("base64") };
}
