// Cuts texts into windows with the engine's own code, so that training sees what the product will.
// Reads the vocabulary and then one text a line, and writes each text's tokens and windows, all as JSON.
import { createInterface } from "node:readline";
import { Tokenizer } from "../src/engine/text/model/tokenizer.ts";
import { windowsIn } from "../src/engine/text/model/windows.ts";

let tokenizer: Tokenizer | undefined;
for await (const line of createInterface({ input: process.stdin })) {
  if (!tokenizer) {
    tokenizer = new Tokenizer(JSON.parse(line));
    continue;
  }
  const text: string = JSON.parse(line);
  const { tokens, windows } = windowsIn(text, [{ start: 0, end: text.length }], tokenizer);
  const bounds = windows.map(({ start, end, from, to }) => [start, end, from, to]);
  console.log(JSON.stringify([[...tokens], bounds]));
}
