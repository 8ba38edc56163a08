/** A row of the weights is a feature's hash, then a signed byte for each class. */
export const HASH_BYTES = 4;

export interface Weights {
  /** What one step of a signed byte is worth. */
  readonly scale: number;
  /** One for each class. */
  readonly bias: readonly number[];
  /** In base64. */
  readonly rows: string;
}

/** Gives the likelihood of each class. */
export type LinearModel = (features: ReadonlySet<number>) => number[];

interface Table {
  readonly bytes: DataView;
  readonly offsets: ReadonlyMap<number, number>;
}

function tableOf({ rows, bias }: Weights): Table {
  const binary = atob(rows);
  const bytes = new DataView(new ArrayBuffer(binary.length));
  for (let index = 0; index < binary.length; index++) bytes.setUint8(index, binary.charCodeAt(index));
  const offsets = new Map<number, number>();
  for (let row = 0; row < binary.length; row += HASH_BYTES + bias.length)
    offsets.set(bytes.getUint32(row), row + HASH_BYTES);
  return { bytes, offsets };
}

/** Keeps a long sentence from being certain merely for its length. */
export function featureValue(featureCount: number): number {
  return 1 / Math.sqrt(Math.max(featureCount, 16));
}

export function softmax(scores: readonly number[]): number[] {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}

/** Multinomial logistic regression. The weights are decoded on first use, so that the Worker starts fast. */
export function linearModelOf(weights: Weights): LinearModel {
  let table: Table | undefined;
  return (features) => {
    table ??= tableOf(weights);
    const unit = weights.scale * featureValue(features.size);
    const scores = [...weights.bias];
    for (const feature of features) {
      const offset = table.offsets.get(feature);
      if (offset === undefined) continue;
      for (let index = 0; index < scores.length; index++) {
        scores[index] = (scores[index] ?? 0) + unit * table.bytes.getInt8(offset + index);
      }
    }
    return softmax(scores);
  };
}
