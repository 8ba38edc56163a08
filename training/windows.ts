// Cuts texts into windows with the engine's own code, so that training sees what the product will.
// Reads the vocabulary and then one text a line, and writes each text's tokens and windows, all as JSON.
import { createInterface } from "node:readline";
import { Tokenizer } from "../src/engine/text/model/tokenizer.ts";
import { tokenize, windowsOf } from "../src/engine/text/model/windows.ts";

let tokenizer: Tokenizer | undefined;
for await (const line of createInterface({ input: process.stdin })) {
  if (!tokenizer) {
    tokenizer = new Tokenizer(JSON.parse(line));
    continue;
  }
  const { tokens, sentences } = tokenize(JSON.parse(line), tokenizer);
  const windows = windowsOf(sentences).map(({ start, end, from, to }) => [start, end, from, to]);
  console.log(JSON.stringify([[...tokens], windows]));
}
