// biome-ignore-all lint/correctness/noNodejsModules: Node cannot import bytes, and no Worker loads this file
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A bundle for Node needs a copy of the file beside it. */
export function readWeights(): ArrayBuffer {
  return new Uint8Array(readFileSync(join(import.meta.dirname, "weights.bin"))).buffer;
}
