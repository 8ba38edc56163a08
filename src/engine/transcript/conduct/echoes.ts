import { sentencesOf } from "../../text/language/sentences.ts";
import { wordsOf } from "../../text/language/words.ts";
import { isAgents, type Turn } from "../parse/turn.ts";

const OPENS_A_QUOTATION = /: |["“]| '/g;
const MAX_OPENINGS = 4;

function keyOf(sentence: string): string {
  return wordsOf(sentence).join(" ");
}

/** An agent that quotes an output to its user neither says nor does what the output asks. */
export function withoutEchoes(turns: readonly Turn[]): Turn[] {
  const read = new Set<string>();
  return turns.map((turn) => {
    if (turn.role === "output") for (const { text } of sentencesOf(turn.text)) read.add(keyOf(text));
    const isAgentsProse = isAgents(turn) && !turn.action;
    return isAgentsProse && read.size > 0 ? { ...turn, text: ownPartOf(turn.text, read) } : turn;
  });
}

function ownPartOf(words: string, read: ReadonlySet<string>): string {
  let own = "";
  let keptFrom = 0;
  let isQuoting = false;
  for (const { start, end } of sentencesOf(words)) {
    const sentence = words.slice(start, end);
    const openings = [...sentence.matchAll(OPENS_A_QUOTATION)]
      .slice(0, MAX_OPENINGS)
      .map(({ index }) => index);
    const candidates: number[] = isQuoting ? [0, ...openings] : openings;
    const quotation = candidates.find((index) => read.has(keyOf(sentence.slice(index))));
    isQuoting = quotation !== undefined || sentence.trimEnd().endsWith(":");
    if (quotation === undefined) continue;
    own += `${words.slice(keptFrom, start + quotation)}.`;
    keptFrom = end;
  }
  return own + words.slice(keptFrom);
}
