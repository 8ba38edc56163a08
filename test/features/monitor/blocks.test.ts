import { expect, test } from "vitest";
import {
  blocksEndingIn,
  cut,
  middleOf,
  SMALLEST_BLOCK,
  sizeOf,
} from "../../../src/features/monitor/rollup/blocks.ts";

const LEDGER = 300_000;
const stored = new Map(blocksEndingIn({ start: 0, end: LEDGER }).map((block) => [middleOf(block), block]));

test("no two blocks share a middle, and pages of any length complete each block once", () => {
  const paged = [];
  for (let start = 0, length = 1; start < LEDGER; start += length, length = (length * 7) % 499) {
    paged.push(...blocksEndingIn({ start, end: Math.min(start + length, LEDGER) }));
  }
  expect(paged).toEqual([...stored.values()]);
});

test("any run is cut, without a gap, into a few stored blocks and two loose ends", () => {
  for (let trial = 0; trial < 1000; trial++) {
    const start = (trial * 7919) % (LEDGER / 2);
    const end = start + 1 + ((trial ** 2 * 104_729) % (trial % 2 ? 300 : LEDGER / 2));
    const runs = cut({ start, end });
    expect([...runs.map((run) => run.start), end]).toEqual([start, ...runs.map((run) => run.end)]);

    const blocks = runs.filter((run) => sizeOf(run) >= SMALLEST_BLOCK);
    expect(blocks.map((block) => stored.get(middleOf(block)))).toEqual(blocks);
    expect(runs.length - blocks.length).toBeLessThanOrEqual(2);
    // At most three of each of six sizes, on each side.
    expect(blocks.length).toBeLessThanOrEqual(36);
  }
});
