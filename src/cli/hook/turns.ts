// When the agent was at work in a conversation. Files that appear between its turns are the user's.
import type { Span } from "../../facts/look.ts";
import type { Host, Moment } from "../../hosts/host.ts";
import { Note } from "./notes.ts";

/**
 * The note lists when each turn began and ended. The current turn has no end yet: each result renews the note's
 * time, and the next prompt writes that down.
 */
export function noteTurn(host: Host, conversationId: string, moment: Moment): void {
  const note = new Note("turns", host, conversationId);
  if (moment === "result") note.renew();
  if (moment !== "prompt") return;
  const lastEvent = note.renewedAt();
  note.leave(`${lastEvent === undefined ? "" : ` ${Math.floor(lastEvent)}\n`}${Date.now()}`);
}

export function turnsOf(host: Host, conversationId: string): Span[] {
  const lines = new Note("turns", host, conversationId).text().split("\n").filter(Boolean);
  return lines.map((line) => {
    const [from, to] = line.split(" ").map(Number);
    return { from: from ?? Number.NaN, to };
  });
}
