import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import type { Host } from "./host.ts";
import { opencode } from "./opencode.ts";

export const HOSTS: readonly Host[] = [claudeCode, cursor, codex, gemini, opencode, copilot];

export const HOST_NAMES: readonly string[] = HOSTS.map(({ name }) => name);

/** The host's program, and its package as `npx` names it. */
export function programsOf(host: Host): string[] {
  return [host.program, ...(host.package?.split("/").slice(-1) ?? [])];
}

/** Also by its title or its program's name: `Claude Code`, `claude`, `gemini-cli`. */
export function hostNamed(given: string): Host | undefined {
  const plain = (name: string): string => name.trim().toLowerCase().replaceAll(" ", "-");
  return HOSTS.find((host) => [host.name, host.title, ...programsOf(host)].map(plain).includes(plain(given)));
}
