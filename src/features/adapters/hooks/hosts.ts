// How each host is spoken to. `gatehouse hook` loads this before every tool call, so it imports nothing.

export const HOST_TITLES = {
  "claude-code": "Claude Code",
  cursor: "Cursor",
  codex: "Codex",
  gemini: "Gemini CLI",
} as const;

export type Host = keyof typeof HOST_TITLES;
export const HOSTS = Object.keys(HOST_TITLES) as Host[];

/** What an event is about: a tool call that is yet to run, the user's prompt, or a tool's result. */
export type Moment = "call" | "prompt" | "result" | "other";

/** `undefined` is no output at all. */
export type HostAnswer = Readonly<Record<string, unknown>> | undefined;

/** What `gatehouse hook` tells the route in its query. */
export interface Gaps {
  /** It has shortened the texts that this event reports. */
  readonly cut?: boolean | undefined;
  /** An earlier report of this conversation did not get through. */
  readonly missed?: boolean | undefined;
}

/** A host's format has no room for these, so the route tells `gatehouse hook` in headers. */
export const APPROVAL_HEADER = "x-approval-url";
export const ERROR_HEADER = "x-error-code";

/** One table in lower case serves all hosts, since some also run the hooks that were set up for another. */
const EVENTS: readonly [Moment, RegExp][] = [
  ["call", /^(?:pretooluse|beforetool|before(?:shellexecution|mcpexecution|readfile|tabfileread))$/],
  ["prompt", /^(?:userpromptsubmit|beforesubmitprompt|beforeagent)$/],
  ["result", /^(?:posttooluse(?:failure)?|aftertool|after(?:shell|mcp)execution)$/],
  ["other", /^(?:post|after|permission)/],
];

/** In doubt it is a call, because silence lets a call run. */
export function momentOf(input: unknown): Moment {
  const { hook_event_name: event, tool_name: tool, command } = Object(input) as Record<string, unknown>;
  if (typeof event !== "string" || event.trim() === "") return "call";
  const [known] = EVENTS.find(([, names]) => names.test(event.trim().toLowerCase())) ?? [];
  return known ?? ((tool ?? command) === undefined ? "other" : "call");
}

/** The conversation's id. */
export function runIdOf(input: unknown): string | undefined {
  const { conversation_id: inCursor, session_id: elsewhere } = Object(input) as Record<string, unknown>;
  return [inCursor, elsewhere].find((id): id is string => typeof id === "string" && id !== "");
}

/** Cursor also sends its events to the hooks that were set up for Claude Code. */
export function isFromCursor(input: unknown): boolean {
  return typeof Object(input).conversation_id === "string";
}

/** Leaves the host's own permission rules in force, wherever it has a way to say so. */
export function noObjection(host: Host, moment: Moment): HostAnswer {
  if (host === "codex") return undefined;
  if (host === "cursor" && moment === "call") return { permission: "allow" };
  return host === "cursor" && moment === "prompt" ? { continue: true } : {};
}

export function denial(host: Host, reason: string): HostAnswer {
  if (host === "cursor") return { permission: "deny", user_message: reason, agent_message: reason };
  // Gemini gives the reason to the model alone.
  if (host === "gemini") return { decision: "deny", reason, systemMessage: reason };
  return permissionDecision("deny", reason);
}

export function permissionDecision(decision: "ask" | "deny", reason: string): HostAnswer {
  return {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: decision,
      permissionDecisionReason: reason,
    },
  };
}

/** Only a call is denied. For other events a denial would erase the user's prompt, or hide a result. */
export function failure(host: Host, moment: Moment, cause: string): HostAnswer {
  if (moment === "call")
    return denial(host, `Gatehouse could not judge this call, so it is denied. ${cause}`);
  if (host === "cursor") return noObjection(host, moment);
  return { systemMessage: `Gatehouse could not take note of this. ${cause}` };
}
