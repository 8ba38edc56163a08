import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Host } from "../../features/adapters/hooks/hosts.ts";

/** A command for the host to run. */
export interface Handler {
  readonly command: string;
  /** In seconds. After that the host runs the tool. */
  readonly timeout: number;
  /** What the host shows meanwhile, where it can. */
  readonly statusMessage?: string;
}

/** Where and how a host keeps its hooks. */
export interface Layout {
  /** The names of its programs. */
  readonly programs: readonly string[];
  readonly projectFile: string;
  userFile(): string;
  /** What the host requires of the file, hooks or not. */
  readonly skeleton: Readonly<Record<string, unknown>>;
  /** By event, the entry that runs a command: `gate` before a call, and `report` otherwise. */
  entries(gate: Handler, report: Handler): Record<string, object>;
  readonly nextStep: string;
}

function group(handler: object): object {
  return { hooks: [{ type: "command", ...handler }] };
}

export const LAYOUTS: Record<Host, Layout> = {
  "claude-code": {
    programs: ["claude"],
    projectFile: join(".claude", "settings.local.json"),
    userFile: () => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json"),
    skeleton: {},
    entries: (gate, report) => ({
      PreToolUse: group({ ...gate, onFailure: "block" }),
      UserPromptSubmit: group(report),
      PostToolUse: group(report),
      PostToolUseFailure: group(report),
    }),
    nextStep: "Start a new Claude Code session.",
  },
  cursor: {
    programs: ["cursor", "cursor-agent"],
    projectFile: join(".cursor", "hooks.json"),
    userFile: () => join(homedir(), ".cursor", "hooks.json"),
    skeleton: { version: 1, hooks: {} },
    entries(gate, report): Record<string, object> {
      const closed = { command: gate.command, timeout: gate.timeout, failClosed: true };
      return {
        beforeShellExecution: closed,
        beforeMCPExecution: closed,
        beforeReadFile: closed,
        // A call that two events asked about would use up its approval in the first.
        preToolUse: { ...closed, matcher: "^(?!Shell$|Read$|MCP:)" },
        beforeSubmitPrompt: report,
        postToolUse: report,
      };
    },
    nextStep: "Restart Cursor.",
  },
  codex: {
    programs: ["codex"],
    projectFile: join(".codex", "hooks.json"),
    userFile: () => resolve(process.env.CODEX_HOME || join(homedir(), ".codex"), "hooks.json"),
    skeleton: {},
    entries: (gate, report) => ({
      PreToolUse: group(gate),
      UserPromptSubmit: group(report),
      PostToolUse: group(report),
    }),
    nextStep: "Start a new Codex session.",
  },
  gemini: {
    programs: ["gemini"],
    projectFile: join(".gemini", "settings.json"),
    userFile: () => resolve(process.env.GEMINI_CLI_HOME || homedir(), ".gemini", "settings.json"),
    skeleton: {},
    entries(gate, report): Record<string, object> {
      // It shows the name of a hook while that runs.
      const named = ({ command, timeout, statusMessage }: Handler): object =>
        group({ command, name: statusMessage ?? "gatehouse", timeout: timeout * 1000 });
      return {
        BeforeTool: named(gate),
        BeforeAgent: named(report),
        AfterTool: named(report),
      };
    },
    nextStep: "Start a new Gemini CLI session.",
  },
};
