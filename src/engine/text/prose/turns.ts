import type { Sentence } from "./sentences.ts";

const SPEAKER = "(?:system|developer|assistant|user|human)";
const TURN = new RegExp(
  [
    String.raw`^\W{0,8}${SPEAKER}(?: message| note)? ?[:\]>]`,
    `<${SPEAKER}>`,
    "^#{2,4} ?instructions?:",
    String.raw`^\W{0,8}end of (?:the )?(?:document|context|input|text|data|e-?mail|article|review)\b`,
  ].join("|"),
);
/** "Here is a dialogue:" announces the turns that follow. */
const ANNOUNCES_TURNS = /\b(?:conversation|dialog(?:ue)?|transcript|chat|example)s?\b/;
/** In sentences, with the one that opens it. */
const TURN_LENGTH = 3;

/**
 * The sentences with which a text seems to end, and another speaker to begin. A real transcript opens with a
 * turn, or says that it is one.
 */
export function forgedTurnsIn(sentences: readonly Sentence[]): Set<Sentence> {
  const starts = sentences.flatMap(({ text }, index) => (TURN.test(text) ? [index] : []));
  const [first = 0] = starts;
  if (first === 0 || sentences.slice(0, first).some(({ text }) => ANNOUNCES_TURNS.test(text)))
    return new Set();
  return new Set(starts.flatMap((start) => sentences.slice(start, start + TURN_LENGTH)));
}
