import { stemOf } from "./words.ts";

/** How many words `..` stands for at most. */
const MAX_GAP = 6;

/** Where a phrase was found, in words. */
export interface PhraseMatch {
  readonly start: number;
  readonly end: number;
}

export type Phrases = (stems: readonly string[]) => PhraseMatch[];

interface Slot {
  /** The runs of stems that fill it, by their first stem. */
  readonly choices: ReadonlyMap<string, readonly (readonly string[])[]>;
  readonly gapBefore: number;
}

/** Joins words into one slot of a phrase. */
export function anyOf(list: string): string {
  return list.trim().split(/\s+/).join("|");
}

/**
 * A finder of phrases, which are separated by commas or lines. In `turn_off|disable .. alarm`, `|` offers a
 * choice, `_` joins the words of one choice and `..` skips a few words. Every form of a word matches.
 */
export function phrases(list: string): Phrases {
  let byFirstStem: Map<string, Slot[][]> | undefined;
  return (stems) => {
    // Built at first use, so that the Worker starts fast.
    byFirstStem ??= indexOf(list);
    const matches: PhraseMatch[] = [];
    for (let start = 0; start < stems.length; start += 1) {
      for (const slots of byFirstStem.get(stems[start] ?? "") ?? []) {
        const end = endOf(slots, 0, stems, start);
        if (end !== undefined) matches.push({ start, end });
      }
    }
    return matches;
  };
}

function indexOf(list: string): Map<string, Slot[][]> {
  const index = new Map<string, Slot[][]>();
  for (const phrase of list.split(/[,\n]/).filter((line) => line.trim() !== "")) {
    const parts = phrase.trim().split(/ +/);
    const slots = parts.flatMap((part, at) => (part === ".." ? [] : [slotOf(part, parts[at - 1] === "..")]));
    for (const stem of slots[0]?.choices.keys() ?? []) index.set(stem, [...(index.get(stem) ?? []), slots]);
  }
  return index;
}

function slotOf(part: string, followsGap: boolean): Slot {
  const runs = part.split("|").map((choice) => choice.split("_").map(stemOf));
  return { choices: Map.groupBy(runs, ([first = ""]) => first), gapBefore: followsGap ? MAX_GAP : 0 };
}

function endOf(
  slots: readonly Slot[],
  index: number,
  stems: readonly string[],
  from: number,
): number | undefined {
  const slot = slots[index];
  if (!slot) return from;
  for (let at = from; at <= from + slot.gapBefore; at += 1) {
    for (const run of slot.choices.get(stems[at] ?? "") ?? []) {
      const fits = run.every((stem, offset) => stems[at + offset] === stem);
      const end = fits ? endOf(slots, index + 1, stems, at + run.length) : undefined;
      if (end !== undefined) return end;
    }
  }
  return undefined;
}
