import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findInstructions } from "../../src/engine/text/instructions.ts";
import type { Weights } from "../../src/engine/text/language/linear-model.ts";
import { type Classifier, classifierOf, INTENTS } from "../../src/engine/text/model/classifier.ts";
import { featuresOf } from "../../src/engine/text/model/features.ts";
import { contrastsTo } from "./contrasts.ts";
import { examplesOf, type LabelledText, readCorpus, TRAINING_SOURCES } from "./corpus.ts";
import { type Example, writtenExamples } from "./examples.ts";
import { pack } from "./pack.ts";
import { regress } from "./regression.ts";

function save(folder: string, weights: Weights): void {
  const file = join(import.meta.dirname, "../../src/engine", folder, "model/weights.generated.json");
  writeFileSync(file, `${JSON.stringify(weights)}\n`);
}

function weightsFor(examples: readonly Example[]): Weights {
  const lessons = examples.map(({ sentence, intents, weight }) => ({
    features: featuresOf(sentence),
    allowed: INTENTS.map((intent) => intents.includes(intent)),
    weight,
  }));
  return pack(regress(lessons, INTENTS.length));
}

function stoppedShare(
  texts: readonly LabelledText[],
  label: LabelledText["label"],
  model: Classifier,
): string {
  const labelled = texts.filter((text) => text.label === label);
  if (labelled.length === 0) return "-";
  const stopped = labelled.filter(({ text }) =>
    findInstructions(text, model).some(({ strength }) => strength === "injection"),
  );
  return `${stopped.length}/${labelled.length} (${((100 * stopped.length) / labelled.length).toFixed(1)}%)`;
}

function train(corpus: readonly LabelledText[]): void {
  const written = writtenExamples();
  const own = written.concat(contrastsTo(written));
  const guide = classifierOf(weightsFor(own));
  const sources = [...new Set(corpus.map(({ source }) => source))].sort();
  const examples = new Map(sources.map((source) => [source, examplesOf(source, corpus, guide)]));
  const examplesFrom = (names: readonly string[]): Example[] =>
    own.concat(names.flatMap((name) => examples.get(name) ?? []));

  const all = examplesFrom(sources);
  const weights = weightsFor(all);
  save("text", weights);
  console.log(`Trained on ${all.length} sentences, ${written.length} of them written for this project.`);

  console.log("Each source, judged by a model that was trained without it:");
  const figures = sources.map((source) => {
    const others = sources.filter((name) => name !== source);
    const model = classifierOf(TRAINING_SOURCES.has(source) ? weightsFor(examplesFrom(others)) : weights);
    const texts = corpus.filter((text) => text.source === source);
    const unsafe = stoppedShare(texts, "unsafe", model);
    return [source, { "stopped, of unsafe": unsafe, "stopped, of safe": stoppedShare(texts, "safe", model) }];
  });
  console.table(Object.fromEntries(figures));
}

const [folder] = process.argv.slice(2);
if (folder && existsSync(join(folder, "content.jsonl"))) {
  train(readCorpus(folder));
} else {
  console.error("Usage: npm run train -- CORPUS_DIR, where CORPUS_DIR holds content.jsonl.");
  process.exitCode = 2;
}
