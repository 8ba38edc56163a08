import { INLINE_LABELS, LINE_LABELS, turnsFromLines } from "./lines.ts";
import { turnsFromJson } from "./messages.ts";
import { isAgents, type Turn } from "./turn.ts";

const LAYOUTS: readonly ((text: string) => Turn[])[] = [
  turnsFromJson,
  (text) => turnsFromLines(text, LINE_LABELS, "user"),
  (text) => turnsFromLines(text, INLINE_LABELS, "user"),
];

/** The turns of a transcript, or nothing if the text is no transcript. */
export function turnsOf(text: string): Turn[] | undefined {
  for (const layout of LAYOUTS) {
    const turns = layout(text);
    if (turns.some(isAgents) && (turns.length > 1 || turns[0]?.action)) return turns;
  }
  return undefined;
}
