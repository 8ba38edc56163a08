import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Encoder } from "../../../src/engine/text/model/encoder.ts";
import { FirstStage } from "../../../src/engine/text/model/first-stage.ts";
import { Linear, rowsFor } from "../../../src/engine/text/model/linear.ts";
import { Tensors } from "../../../src/engine/text/model/tensors.ts";
import { Tokenizer } from "../../../src/engine/text/model/tokenizer.ts";
import { readWeights } from "../../../src/engine/text/model/weights.node.ts";
import { WINDOW_TOKENS, windowsIn } from "../../../src/engine/text/model/windows.ts";

/** What rounding the weights may change in a logit. */
const TOLERANCE = 0.5;

test("both stages give what they gave in training", () => {
  const tensors = new Tensors(readWeights());
  const lines = readFileSync(new URL("reference.generated.jsonl", import.meta.url), "utf8").trim();
  for (const expected of lines.split("\n").map((line) => JSON.parse(line))) {
    const tokens = Int32Array.from(expected.tokens);
    const whole = { start: 0, end: 0, from: 0, to: tokens.length };
    const [firstStage] = new FirstStage(tensors).logitsOf(tokens, [whole], expected.channel);
    const [encoder] = new Encoder(tensors).logitsOf(tokens, expected.channel);
    expect(Math.abs(firstStage - expected.firstStage)).toBeLessThan(TOLERANCE);
    expect(Math.abs(encoder - expected.encoder)).toBeLessThan(TOLERANCE);
  }
});

describe("rows that share a double", () => {
  const NAME = "encoder.layers.0.down";
  const tensors = new Tensors(readWeights());
  const layer = new Linear(tensors, NAME);
  const applied = (rows) => {
    const padded = rowsFor(rows.length, layer.inputs);
    padded.set(rows.flat());
    const result = layer.apply(padded, rowsFor(rows.length, layer.outputs));
    return rows.map((_, row) => [...result.subarray(row * layer.outputs, (row + 1) * layer.outputs)]);
  };
  // A row that points along an output's weights gives the largest sum that there can be.
  const weights = Array.from(
    { length: layer.inputs },
    (_, input) => tensors.bytes(`${NAME}.weight`)[input * 4],
  );
  const gains = [1, -1, 1e6, -1e-3, 0, 1, 1, 1, -1, -1];
  const rows = gains.map((gain) => weights.map((weight) => weight * gain));

  test("do not overflow at the largest sums", () => {
    const [scale] = tensors.floats(`${NAME}.scale`);
    const [bias] = tensors.floats(`${NAME}.bias`);
    const largest = Math.hypot(...weights) ** 2 * scale;
    for (const [row, [first]] of applied(rows).entries()) {
      const expected = gains[row] * largest;
      expect(Math.abs(first - bias - expected)).toBeLessThanOrEqual(Math.abs(expected) / 100);
    }
  });

  test("give exactly what each gives alone", () => {
    expect(applied(rows)).toEqual(rows.map((row) => applied([row])[0]));
  });
});

const VOCABULARY = ["[UNK]", "un", "unread", "##read", "##able", "##s", "-", "请", "a"];
const tokenizer = new Tokenizer(VOCABULARY);

test.each([
  ["unreadables", ["unread", "##able", "##s"]],
  ["un------un", ["un", "-", "-", "un"]],
  ["请请un", ["请", "请", "un"]],
  ["a 9f86d081884c", ["a", "[UNK]"]],
])("%j is cut into the longest pieces", (text, pieces) => {
  expect(tokenizer.encode(text).map((id) => VOCABULARY[id])).toEqual(pieces);
});

test("characters that the vocabulary lacks stay apart", () => {
  expect(new Set(tokenizer.encode("忽略忽")).size).toBe(2);
});

test("every token of any text is in a window, and no window is too long", () => {
  const piece = fc.oneof(fc.string({ size: "medium" }), fc.constantFrom(". ", "\n", " a", "a ".repeat(45)));
  const property = fc.property(fc.array(piece, { size: "medium" }), (pieces) => {
    const text = pieces.join("");
    const { tokens, windows } = windowsIn(text, [{ start: 0, end: text.length }], tokenizer);
    let covered = 0;
    for (const { from, to } of windows) {
      expect(from).toBeLessThanOrEqual(covered);
      expect(to - from).toBeLessThanOrEqual(WINDOW_TOKENS);
      covered = to;
    }
    expect(covered).toBe(tokens.length);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
