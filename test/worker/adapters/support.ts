import { expect } from "vitest";
import { newAccount } from "../../support/service.ts";

export const CWD = "/home/dev/app";
const nested = (body) => body?.hookSpecificOutput;
const claudeLike = {
  shell: (command) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } }),
  prompt: (prompt) => ({ hook_event_name: "UserPromptSubmit", prompt }),
  result: (text) => ({
    hook_event_name: "PostToolUse",
    tool_name: "WebFetch",
    tool_input: { url: "https://example.com/notes" },
    tool_response: { result: text },
  }),
  read: (body) => [nested(body)?.permissionDecision, nested(body)?.permissionDecisionReason],
};

/** Each host's events, and how it reads an answer. */
export const DIALECTS = {
  "claude-code": claudeLike,
  codex: claudeLike,
  cursor: {
    runField: "conversation_id",
    shell: (command) => ({ hook_event_name: "beforeShellExecution", command, sandbox: false }),
    prompt: (prompt) => ({ hook_event_name: "beforeSubmitPrompt", prompt }),
    result: (text) => ({
      hook_event_name: "postToolUse",
      tool_name: "WebFetch",
      tool_output: JSON.stringify({ text }),
    }),
    read: (body) => [body.permission, body.agent_message],
  },
  gemini: {
    shell: (command) => ({
      hook_event_name: "BeforeTool",
      tool_name: "run_shell_command",
      tool_input: { command },
    }),
    prompt: (prompt) => ({ hook_event_name: "BeforeAgent", prompt }),
    result: (text) => ({
      hook_event_name: "AfterTool",
      tool_name: "web_fetch",
      tool_response: { llmContent: text },
    }),
    read: (body) => [body.decision, body.reason],
  },
  opencode: {
    shell: (command) => ({
      hook_event_name: "tool.execute.before",
      tool_name: "bash",
      tool_input: { command },
    }),
    prompt: (prompt) => ({ hook_event_name: "chat.message", prompt }),
    result: (text) => ({ hook_event_name: "tool.execute.after", tool_name: "webfetch", tool_response: text }),
    read: (body) => [body.decision, body.reason],
  },
  copilot: {
    ...claudeLike,
    result: (text) => ({
      hook_event_name: "PostToolUse",
      tool_name: "WebFetch",
      tool_result: { result_type: "success", text_result_for_llm: text },
    }),
    read: (body) => [body.permissionDecision, body.permissionDecisionReason],
  },
};

/** One run of a host. Each call resolves to `{verdict, reason, body}`. */
export function runOf(client, host, runId = "run-1", query = "") {
  const { runField = "session_id", read, ...events } = DIALECTS[host];
  async function send(event) {
    const sent = typeof event === "string" ? event : { [runField]: runId, cwd: CWD, ...event };
    const { status, body, headers } = await client.post(`/api/hooks/${host}${query}`, sent);
    expect(status).toBe(host === "codex" && !body ? 204 : 200);
    const [verdict = "allow", reason] = read(body);
    return { verdict, reason, body, headers };
  }
  return {
    send,
    shell: (command, more) => send({ ...events.shell(command), ...more }),
    prompt: (text) => send(events.prompt(text)),
    result: (text) => send(events.result(text)),
  };
}

export async function withAgent(host) {
  const owner = await newAccount({ plan: "enterprise" });
  const agent = await owner.newKey("agent", { agentId: "coder" });
  return { owner, agent, run: host && runOf(agent, host) };
}

export const used = async (owner) => (await owner.read("/api/usage/summary")).used;
export const approvalsOf = async (owner) => (await owner.read("/api/authorize/approvals")).approvals;
export const decisionsOf = async (owner) => (await owner.read("/api/logs?kind=decision")).entries;
export const answer = (owner, id, approve, note?) =>
  owner.ok("POST", `/api/authorize/approval/${id}/resolve`, { approve, note });
