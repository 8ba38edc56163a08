import * as z from "zod";
import { type Action, resolvePath } from "../../../engine/index.ts";
import { validate } from "../../../http/validate.ts";
import { isRecord, stringIn } from "../../../json/values.ts";
import { invalid } from "../../../platform/errors.ts";
import { optional } from "../../../platform/schemas.ts";
import { actionSchema, unquotedJson } from "../../decisions/index.ts";
import type { Host } from "./hosts.ts";
import { showsOutsideText } from "./reports.ts";

const text = optional(z.string());
const anything = z.unknown().optional();

/** The members that are read, of any host's event. */
export const hookEvent = z
  .looseObject({
    hook_event_name: text,
    session_id: text,
    conversation_id: text,
    agent_id: text,
    cwd: text,
    workspace_roots: optional(z.array(z.string())),
    permission_mode: text,
    prompt: text,
    tool_name: text,
    tool_use_id: text,
    tool_input: anything,
    tool_response: anything,
    command: text,
    file_path: text,
  })
  .meta({
    examples: [{ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "git status" } }],
  });

export type HookEvent = z.output<typeof hookEvent>;

const MAX_CALL_ID_LENGTH = 200;
const SHELL_TOOLS = new Set(["Bash", "PowerShell", "Shell", "run_shell_command"]);
const DIRECTORY_ARGUMENTS = ["dir_path", "directory", "working_directory", "workdir", "cwd"];

/** The event's call, as `/api/authorize` would be sent it. */
export function actionOf(host: Host, event: HookEvent): Action {
  const { tool_name: tool, command, file_path: path } = event;
  const cwd = event.cwd || event.workspace_roots?.[0];
  // With a tool's name, `command` is what starts its MCP server.
  if (tool?.trim()) return toolAction(host, tool, unquoted(event.tool_input), cwd);
  if (command !== undefined) return checked({ type: "shell", command }, cwd);
  if (path !== undefined) return checked({ type: "file", operation: "read", path }, cwd);
  throw invalid("tool_name", "is required");
}

/** The call that a result is of, if the event says which it was and the call has run. */
export function reportedActionOf(host: Host, event: HookEvent): Action | undefined {
  const namesCall = event.tool_name ? Boolean(event.tool_input) : Boolean(event.command);
  // Cursor reports a denied call as a failure. An interrupted one had started.
  const wasRefused = event.failure_type === "permission_denied";
  if (!namesCall || wasRefused) return undefined;
  try {
    return actionOf(host, event);
  } catch {
    // A call that is not valid has no approval, and its result must still be observed.
    return undefined;
  }
}

export function callIdOf({ tool_use_id: id }: HookEvent): string | undefined {
  return id && id.length <= MAX_CALL_ID_LENGTH ? id : undefined;
}

/** What the agent gets to read of a call that has run. */
export function resultOf(event: HookEvent): unknown {
  if (!showsOutsideText(event)) return undefined;
  return (
    event.tool_response ??
    event.output ??
    event.error ??
    event.error_message ??
    unquoted(event.tool_output ?? event.result_json)
  );
}

function toolAction(host: Host, tool: string, given: unknown, cwd: string | undefined): Action {
  if (given === undefined || given === null) throw invalid("tool_input", "is required");
  if (!SHELL_TOOLS.has(tool) || !isRecord(given)) {
    // Cursor names an MCP tool with this prefix in some of a call's events, and without it in others.
    return checked({ type: "tool", tool: tool.replace(/^MCP:/, ""), arguments: given }, cwd);
  }

  // The description and the timeout are left out: a model rewords them when it tries an approved call again.
  const directory = stringIn(given, ...DIRECTORY_ARGUMENTS);
  const start = directory ? resolvePath(directory, resolvePath(cwd ?? ".")) : cwd;
  const action: Action = {
    type: "shell",
    command: given.command,
    // The other names stand for whichever shell the machine has.
    ...(tool === "PowerShell" && { shell: "powershell" }),
    // Codex types into a running command with no hook, and its event does not say which have a terminal.
    ...(host === "codex" && { interactive: true }),
  };
  return checked(action, start);
}

function checked(action: Action, cwd: string | undefined): Action {
  return validate(actionSchema, cwd ? { ...action, cwd } : action);
}

/** Cursor sends JSON inside a string. */
function unquoted(value: unknown): unknown {
  return typeof value === "string" ? unquotedJson(value) : value;
}
