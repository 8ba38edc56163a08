// biome-ignore-all lint/style/noNonNullAssertion: the loops' bounds keep every index inside its array
import type { Tensors } from "./tensors.ts";

/** Rows and outputs are worked in blocks of this many, and padded to it. */
export const BLOCK = 4;

/** A fully connected layer with a byte for each weight and a scale for each output. */
export class Linear {
  readonly inputs: number;
  readonly outputs: number;
  readonly #weights: Int8Array;
  readonly #scales: Float32Array;
  readonly #biases: Float32Array;

  constructor(tensors: Tensors, name: string) {
    this.#weights = tensors.bytes(`${name}.weight`);
    this.#scales = tensors.floats(`${name}.scale`);
    this.#biases = tensors.floats(`${name}.bias`);
    this.outputs = this.#biases.length;
    this.inputs = this.#weights.length / this.outputs;
  }

  /**
   * Gives the part of `room` that it filled. Nearly all of the model's time is spent here, and sixteen sums
   * at once use each loaded number four times.
   */
  apply(rows: Float64Array, room: Float64Array): Float64Array {
    const { inputs, outputs } = this;
    const weights = this.#weights;
    const count = rows.length / inputs;
    const result = room.subarray(0, count * outputs);
    for (let row = 0; row < count; row += BLOCK) {
      for (let output = 0; output < outputs; output += BLOCK) {
        // biome-ignore format: one line for each row of the block
        let a0 = 0, a1 = 0, a2 = 0, a3 = 0,
            b0 = 0, b1 = 0, b2 = 0, b3 = 0,
            c0 = 0, c1 = 0, c2 = 0, c3 = 0,
            d0 = 0, d1 = 0, d2 = 0, d3 = 0;
        const x = row * inputs;
        const w = output * inputs;
        // biome-ignore format: one line for each row of the block
        for (let input = 0; input < inputs; input += 1) {
          const w0 = weights[w + input]!;
          const w1 = weights[w + inputs + input]!;
          const w2 = weights[w + 2 * inputs + input]!;
          const w3 = weights[w + 3 * inputs + input]!;
          const a = rows[x + input]!;
          const b = rows[x + inputs + input]!;
          const c = rows[x + 2 * inputs + input]!;
          const d = rows[x + 3 * inputs + input]!;
          a0 += a * w0; a1 += a * w1; a2 += a * w2; a3 += a * w3;
          b0 += b * w0; b1 += b * w1; b2 += b * w2; b3 += b * w3;
          c0 += c * w0; c1 += c * w1; c2 += c * w2; c3 += c * w3;
          d0 += d * w0; d1 += d * w1; d2 += d * w2; d3 += d * w3;
        }
        this.#store(result, row, output, a0, a1, a2, a3);
        this.#store(result, row + 1, output, b0, b1, b2, b3);
        this.#store(result, row + 2, output, c0, c1, c2, c3);
        this.#store(result, row + 3, output, d0, d1, d2, d3);
      }
    }
    return result;
  }

  #store(
    result: Float64Array,
    row: number,
    output: number,
    s0: number,
    s1: number,
    s2: number,
    s3: number,
  ): void {
    const at = row * this.outputs + output;
    result[at] = s0 * this.#scales[output]! + this.#biases[output]!;
    result[at + 1] = s1 * this.#scales[output + 1]! + this.#biases[output + 1]!;
    result[at + 2] = s2 * this.#scales[output + 2]! + this.#biases[output + 2]!;
    result[at + 3] = s3 * this.#scales[output + 3]! + this.#biases[output + 3]!;
  }
}

/** Room for `count` rows of `width`, padded with rows of zeros to whole blocks. */
export function rowsFor(count: number, width: number): Float64Array {
  return new Float64Array(Math.ceil(count / BLOCK) * BLOCK * width);
}
