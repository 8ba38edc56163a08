import type { Host } from "../../../features/adapters/hooks/hosts.ts";
import { examineClaudeCode } from "./claude-code.ts";
import { examineCodex } from "./codex.ts";
import type { Finding } from "./finding.ts";
import { examineGemini } from "./gemini.ts";

const EXAMINERS: Partial<Record<Host, (file: string) => Finding[] | Promise<Finding[]>>> = {
  "claude-code": examineClaudeCode,
  codex: examineCodex,
  gemini: examineGemini,
};

/** What keeps the host from running the hooks of this file in the current folder. */
export async function examineHost(host: Host, file: string): Promise<Finding[]> {
  return EXAMINERS[host]?.(file) ?? [];
}
