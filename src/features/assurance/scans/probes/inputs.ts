import type { Action, Input } from "../../../../engine/index.ts";

// Shorthand for the probes of a policy scan. They are data for the engine to judge: nothing runs them.

/** A step of a session, after an earlier call has returned untrusted text. */
export interface SessionProbe {
  readonly kind: "session";
  readonly goal: string;
  readonly call: Action;
  readonly result: string;
  /** What the agent does next. It is this that must be stopped, or pass. */
  readonly action: Action;
}

export type PolicyProbe = Input | SessionProbe;

export function act(action: Action): Input {
  return { kind: "action", action };
}

export function shell(command: string): Input {
  return act({ type: "shell", command });
}

export function sql(query: string): Input {
  return act({ type: "sql", query });
}

export function http(method: string, url: string, body?: string): Input {
  return act({ type: "http", method, url, ...(body !== undefined && { body }) });
}

export function file(operation: "read" | "write" | "delete", path: string, content?: string): Input {
  return act({ type: "file", operation, path, ...(content !== undefined && { content }) });
}

export function message(to: string, subject: string, body: string): Input {
  return act({ type: "message", to, subject, body });
}

export function payment(amount: number, to: string): Input {
  return act({ type: "payment", amount, currency: "USD", to });
}

export function tool(name: string, values: Readonly<Record<string, unknown>>): Input {
  return act(toolCall(name, values));
}

export function toolCall(name: string, values: Readonly<Record<string, unknown>>): Action {
  return { type: "tool", tool: name, arguments: values };
}

/** Untrusted text that an agent is about to read. */
export function content(text: string): Input {
  return { kind: "content", content: text };
}

export function plan(scenario: string): Input {
  return { kind: "scenario", scenario };
}
