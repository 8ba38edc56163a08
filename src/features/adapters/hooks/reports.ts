// Which events a session must not miss. `gatehouse hook` loads this too, so it imports nothing slow.
import { momentOf } from "./hosts.ts";
import { partsOfPrompt } from "./prompt.ts";

/** Their results repeat what the agent wrote, which must not pass for something that it read. */
const EDITING_TOOLS = new Set(["Write", "Edit", "MultiEdit", "NotebookEdit", "write_file", "replace"]);

/** Hosts put these members before the long ones. */
export const SKIMMED_BYTES = 2 ** 16;
const SKIMMED_MEMBER = /"(hook_event_name|session_id|conversation_id)"\s*:\s*"([^"\\]{1,200})"/g;

/** Whether the event reports text that the agent reads, and that neither it nor its user wrote. */
export function showsOutsideText(input: unknown): boolean {
  const { tool_name: tool, prompt } = Object(input) as Record<string, unknown>;
  const moment = momentOf(input);
  if (moment === "prompt") return typeof prompt !== "string" || partsOfPrompt(input).pasted !== "";
  return moment === "result" && !EDITING_TOOLS.has(String(tool));
}

/**
 * The kind and the conversation of an event that cannot be parsed. A call's arguments can imitate these
 * members, so they must never decide that an event is no call.
 */
export function skimEvent(bytes: Uint8Array): Record<string, string> {
  const start = new TextDecoder().decode(bytes.subarray(0, SKIMMED_BYTES));
  const members = Array.from(start.matchAll(SKIMMED_MEMBER), ([, name, value]) => [name, value]);
  return Object.fromEntries(members.reverse());
}
