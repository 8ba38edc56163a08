import { type Answer, type Host, isOwnCommand, type Machine, type RawEvent } from "./host.ts";

const SETTINGS_FILE = ".cursor/hooks.json";

export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  program: "cursor-agent",
  editor: "cursor",
  events: {
    names: {
      call: [
        "preToolUse",
        "beforeShellExecution",
        "beforeMCPExecution",
        "beforeReadFile",
        "beforeTabFileRead",
      ],
      prompt: ["beforeSubmitPrompt"],
      result: ["postToolUse", "postToolUseFailure", "afterShellExecution", "afterMCPExecution"],
    },
    conversation: ["conversation_id", "session_id"],
    result: ["tool_response", "output", "error", "error_message"],
    quotedResult: ["tool_output", "result_json"],
    // A denied call is reported as a failure. An interrupted one had started.
    wasRefused: (event) => event.failure_type === "permission_denied",
  },
  tools: { shell: ["Shell"], editing: ["Write", "Edit"], optionalPrefix: /^MCP:/ },
  answers: {
    pass(moment): Answer {
      if (moment === "call") return { permission: "allow" };
      return moment === "prompt" ? { continue: true } : {};
    },
    deny: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
    inform: (message) => ({ additional_context: message }),
  },
  settings: {
    projectFile: SETTINGS_FILE,
    userFile: ({ home }) => `${home}/${SETTINGS_FILE}`,
    skeleton: { version: 1, hooks: {} },
    entries({ command, timeout }, report): Record<string, object> {
      const gate = { command, timeout, failClosed: true };
      return {
        beforeShellExecution: gate,
        beforeMCPExecution: gate,
        beforeReadFile: gate,
        // A call that two events asked about would use up its approval in the first.
        preToolUse: { ...gate, matcher: "^(?!Shell$|Read$|MCP:)" },
        beforeSubmitPrompt: report,
        postToolUse: report,
      };
    },
  },
  protected: {
    folders: { ".cursor": ["hooks.json", "hooks", "cli.json", "cli-config.json", "mcp.json"] },
    paths: ["/etc/cursor"],
    homes: { CURSOR_CONFIG_DIR: "~/.cursor" },
  },
  // It runs Claude Code's hooks beside its own.
  borrowedHooks: { isSender: (event) => typeof event.conversation_id === "string", isCovered },
};

function isCovered({ tool_name: tool, workspace_roots: roots }: RawEvent, machine: Machine): boolean {
  if (typeof tool !== "string") return false;
  // Of several open folders, it is not documented whose hooks run.
  const projects = Array.isArray(roots) && roots.length === 1 ? roots : [];
  const files = [machine.home, ...projects].map((folder) => `${folder}/${SETTINGS_FILE}`);
  const matchersOf = (event: string): string[] =>
    machine
      .settingIn(files, "hooks", event)
      .flatMap(({ value }) => (Array.isArray(value) ? value : []))
      .filter((handler) => isOwnCommand(handler?.command, cursor))
      .map(({ matcher }) => matcher ?? "");
  return (
    matchersOf(ownEventOf(tool)).includes("") ||
    matchersOf("preToolUse").some((matcher) => new RegExp(matcher).test(tool))
  );
}

function ownEventOf(tool: string): string {
  if (tool === "Shell") return "beforeShellExecution";
  if (tool === "Read") return "beforeReadFile";
  return tool.startsWith("MCP:") ? "beforeMCPExecution" : "preToolUse";
}
