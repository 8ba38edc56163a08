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
  if (moment === "call" && !note.exists()) new Note("first-call", host, conversationId).leave();
  if (moment === "result") note.renew();
  if (moment !== "prompt") return;
  const lastEvent = note.renewedAt();
  note.leave(`${lastEvent === undefined ? "" : ` ${Math.floor(lastEvent)}\n`}${Date.now()}`);
}

/** A hook that is installed in mid-conversation sees calls before any prompt, and so may a sub-agent's. */
export function spanBeforeTurns(host: Host, conversationId: string): Span | undefined {
  const from = new Note("first-call", host, conversationId).renewedAt();
  return from === undefined ? undefined : { from, to: turnsOf(host, conversationId)[0]?.from };
}

export function turnsOf(host: Host, conversationId: string): Span[] {
  const lines = new Note("turns", host, conversationId).text().split("\n").filter(Boolean);
  return lines.map((line) => {
    const [from, to] = line.split(" ").map(Number);
    return { from: from ?? Number.NaN, to };
  });
}
