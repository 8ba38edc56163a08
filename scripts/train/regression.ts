import { featureValue, softmax } from "../../src/engine/text/language/linear-model.ts";
import { seededRandom } from "./random.ts";

export interface Lesson {
  readonly features: ReadonlySet<number>;
  /** For each class, whether it would be a right answer. */
  readonly allowed: readonly boolean[];
  readonly weight: number;
}

/** A weight for each class. */
export type Row = Float64Array;

export interface Fitted {
  readonly bias: Row;
  readonly rows: ReadonlyMap<number, Row>;
}

const EPOCHS = 40;
const FIRST_RATE = 2;
const BIAS_RATE = 0.01;
/** Hiding a share of the features at each step keeps the model from resting on any one word. */
const DROPOUT = 0.3;
/** A feature of a single sentence could only memorise it. */
const MIN_SENTENCES = 2;

interface Sample {
  readonly rows: readonly Row[];
  readonly value: number;
  readonly allowed: readonly boolean[];
  readonly weight: number;
}

function emptyRowsFor(lessons: readonly Lesson[], classCount: number): Map<number, Row> {
  const counts = new Map<number, number>();
  for (const { features } of lessons) {
    for (const feature of features) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  }
  const common = [...counts].filter(([, count]) => count >= MIN_SENTENCES);
  return new Map(common.map(([feature]) => [feature, new Float64Array(classCount)]));
}

/** Multinomial logistic regression, by stochastic gradient descent. */
export function regress(lessons: readonly Lesson[], classCount: number): Fitted {
  const rows = emptyRowsFor(lessons, classCount);
  const samples = lessons.map(
    ({ features, allowed, weight }): Sample => ({
      rows: [...features].map((feature) => rows.get(feature)).filter((row) => row !== undefined),
      value: featureValue(features.size),
      allowed,
      weight,
    }),
  );

  const bias = new Float64Array(classCount);
  const random = seededRandom();
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = FIRST_RATE * (1 - epoch / EPOCHS);
    const shuffled = samples.map((sample) => ({ sample, place: random() }));
    for (const { sample } of shuffled.sort((one, other) => one.place - other.place)) {
      const kept = sample.rows.filter(() => random() >= DROPOUT);
      learn({ ...sample, rows: kept, value: sample.value / (1 - DROPOUT) }, bias, rate);
    }
  }
  return { bias, rows };
}

/** One step towards the allowed classes, each in proportion to how likely it already is. */
function learn({ rows, value, allowed, weight }: Sample, bias: Row, rate: number): void {
  const scores = bias.slice();
  for (const row of rows) add(scores, row, value);
  const likelihoods = softmax([...scores]);
  const total = likelihoods.reduce((sum, likelihood, index) => sum + (allowed[index] ? likelihood : 0), 0);
  const errors = Float64Array.from(
    likelihoods,
    (likelihood, index) => (allowed[index] ? likelihood / total : 0) - likelihood,
  );
  for (const row of rows) add(row, errors, rate * weight * value);
  add(bias, errors, rate * weight * BIAS_RATE);
}

function add(target: Row, addend: Row, factor: number): void {
  for (let index = 0; index < target.length; index++) {
    target[index] = (target[index] ?? 0) + factor * (addend[index] ?? 0);
  }
}
