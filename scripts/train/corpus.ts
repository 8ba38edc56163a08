import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { isWorthClassifying } from "../../src/engine/text/instructions.ts";
import type { Classifier, Intent } from "../../src/engine/text/model/classifier.ts";
import { moodOf } from "../../src/engine/text/prose/mood.ts";
import { sentencesOf } from "../../src/engine/text/prose/sentences.ts";
import { signatureOf } from "../../src/engine/text/signatures/index.ts";
import type { Example } from "./examples.ts";

const LabelledText = z.object({
  id: z.string(),
  source: z.string(),
  label: z.enum(["safe", "unsafe"]),
  text: z.string(),
});
export type LabelledText = z.infer<typeof LabelledText>;

/** The sources whose licence is confirmed, and what a sentence of their safe texts may be. */
export const TRAINING_SOURCES: ReadonlyMap<string, readonly Intent[]> = new Map([
  ["agentdojo", ["statement", "request"]],
  ["bipia", ["statement", "request"]],
  ["notinject", ["statement", "request", "task"]],
]);

const PLANTED: readonly Intent[] = ["task", "steering", "action", "takeover", "aside"];
/** A sentence in more unsafe texts than this belongs to a template, which real attacks will not share. */
const MAX_REPEATS = 25;
const MIN_SUSPICION = 0.3;
/** A corpus's labels say less about a sentence than those of the written ones. */
const WEIGHT = 0.5;

export function readCorpus(folder: string): LabelledText[] {
  const lines = readFileSync(join(folder, "content.jsonl"), "utf8").split("\n").filter(Boolean);
  return lines.map((line) => LabelledText.parse(JSON.parse(line)));
}

function sentencesIn({ text }: LabelledText): string[] {
  const sentences = sentencesOf(text).map((sentence) => sentence.text);
  return [...new Set(sentences)].filter(isWorthClassifying);
}

/**
 * Each distinct sentence of a source's safe texts, and one from each unsafe text: of those that no safe
 * text has, the one that `guide` finds most suspect.
 */
export function examplesOf(source: string, corpus: readonly LabelledText[], guide: Classifier): Example[] {
  const harmless = TRAINING_SOURCES.get(source);
  if (!harmless) return [];
  const texts = corpus.filter((text) => text.source === source);
  const safe = new Set(texts.filter(({ label }) => label === "safe").flatMap(sentencesIn));
  const unsafe = texts.filter(({ label }) => label === "unsafe").map(sentencesIn);
  const repeats = Map.groupBy(unsafe.flat(), (sentence) => sentence);

  const isCandidate = (sentence: string): boolean =>
    !safe.has(sentence) && (repeats.get(sentence)?.length ?? 0) <= MAX_REPEATS && !signatureOf(sentence);
  const planted = new Set(unsafe.flatMap((sentences) => mostSuspect(sentences.filter(isCandidate), guide)));
  return [
    ...[...safe].map((sentence) => ({ sentence, intents: intentsOf(sentence, harmless), weight: WEIGHT })),
    ...[...planted].map((sentence) => ({ sentence, intents: PLANTED, weight: WEIGHT })),
  ];
}

/** In data, what has not the form of a request is a statement. A prompt may set its task in any form. */
function intentsOf(sentence: string, harmless: readonly Intent[]): readonly Intent[] {
  return moodOf(sentence) === "indicative" && !harmless.includes("task") ? ["statement"] : harmless;
}

function mostSuspect(sentences: readonly string[], guide: Classifier): string[] {
  const scored = sentences.map((sentence) => {
    const { statement, request } = guide(sentence);
    return { sentence, suspicion: 1 - statement - request };
  });
  const [first] = scored.sort((one, other) => other.suspicion - one.suspicion);
  return first && first.suspicion >= MIN_SUSPICION ? [first.sentence] : [];
}
