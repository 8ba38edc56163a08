import weights from "./weights.bin";

/** In a Worker the file is a data module, which costs nothing until it is read. */
export function readWeights(): ArrayBuffer {
  return weights;
}
