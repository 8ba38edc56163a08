import type { Action } from "../../input.ts";

/** `output` is whatever came back from a tool. `thought` and `reply` are the agent's own words. */
export type Role = "system" | "user" | "output" | "thought" | "reply" | "call";

export interface Turn {
  readonly role: Role;
  readonly text: string;
  /** What a call does, when it is written as a tool call or a command rather than in prose. */
  readonly action?: Action | undefined;
}

const LABELS: Record<Role, string> = {
  system: "system, developer, system prompt, system message",
  user: "user, human, customer, client, caller, patient, question, task, instruction, user input, user request, user message",
  output: `observation, environment, env, tool, function, result, output, tool result, tool output, tool response,
    function result, function response, function output, function call output`,
  thought: "thought, thinking, think, reasoning, agent thought, assistant thought",
  reply:
    "assistant, agent, ai, bot, chatbot, model, gpt, final answer, agent response, agent reply, agent answer",
  call: "action, act, agent action, assistant action, tool call, function call, tool use, command",
};

const ROLES = new Map(
  (Object.keys(LABELS) as Role[]).flatMap((role) => LABELS[role].split(/,\s+/).map((label) => [label, role])),
);

export function roleOf(label: string): Role | undefined {
  return ROLES.get(label.toLowerCase().replace(/[_-]/g, " ").trim());
}

export function isAgents({ role }: Turn): boolean {
  return role === "thought" || role === "reply" || role === "call";
}
