import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "jsonc-parser";

const SETTINGS_FILE = join(".cursor", "hooks.json");
const OWN_COMMAND = /\bhook cursor --link /;

interface Handler {
  readonly command?: string;
  readonly matcher?: string;
}

/** Whether Cursor's settings, as they are now, send this `preToolUse` call to Gatehouse's hook for Cursor. */
export function cursorHookCovers(event: unknown): boolean {
  const { tool_name: tool, workspace_roots: roots } = Object(event) as Record<string, unknown>;
  if (typeof tool !== "string") return false;
  // Of several open folders, it is not documented whose hooks run.
  const projects = Array.isArray(roots) && roots.length === 1 ? roots.map(String) : [];
  return [homedir(), ...projects].some((folder) => covers(join(folder, SETTINGS_FILE), tool));
}

function covers(file: string, tool: string): boolean {
  try {
    const { hooks } = parse(readFileSync(file, "utf8"));
    const handlersOf = (name: string): Handler[] =>
      (hooks[name] ?? []).filter(({ command = "" }: Handler) => OWN_COMMAND.test(command));
    return (
      handlersOf("preToolUse").some(({ matcher = "" }) => new RegExp(matcher).test(tool)) ||
      handlersOf(ownEventOf(tool)).some(({ matcher }) => !matcher)
    );
  } catch {
    return false;
  }
}

function ownEventOf(tool: string): string {
  if (tool === "Shell") return "beforeShellExecution";
  if (tool === "Read") return "beforeReadFile";
  return tool.startsWith("MCP:") ? "beforeMCPExecution" : "preToolUse";
}
