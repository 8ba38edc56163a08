// What the user had not saved when each of the agent's turns began. Loaded only for a prompt, or for facts.
import type { Baseline } from "../../facts/look.ts";
import { takeBaseline } from "../../facts/losses/baseline.ts";
import { surroundingsOf } from "../../facts/surroundings.ts";
import type { Host } from "../../hosts/host.ts";
import { Note } from "./notes.ts";
import { turnsOf } from "./turns.ts";

/** The note has a line for each turn, with the files that no earlier line has, or null if they could not be listed. */
export async function noteBaseline(
  host: Host,
  conversationId: string,
  folder: string | undefined,
): Promise<void> {
  const note = new Note("baseline", host, conversationId);
  const taken = await takeBaseline({
    ...surroundingsOf(undefined, folder),
    turns: turnsOf(host, conversationId),
  });
  const known = new Set(linesOf(note).flatMap((line) => line?.unsaved ?? []));
  const added = taken && { ...taken, unsaved: taken.unsaved.filter((path) => !known.has(path)) };
  note.leave(`${JSON.stringify(added ?? null)}\n`);
}

/** Undefined unless every turn has one, of the same repository. */
export function baselineOf(host: Host, conversationId: string): Baseline | undefined {
  const lines = linesOf(new Note("baseline", host, conversationId));
  const root = lines[0]?.root;
  const isWhole =
    lines.length >= turnsOf(host, conversationId).length && lines.every((line) => line?.root === root);
  return root !== undefined && isWhole
    ? { root, unsaved: lines.flatMap((line) => line?.unsaved ?? []) }
    : undefined;
}

function linesOf(note: Note): (Baseline | null)[] {
  try {
    return note
      .text()
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  } catch {
    // A hook that was ended while it wrote leaves half a line.
    return [null];
  }
}
