import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { settingsFileOf } from "../site.ts";
import { type Finding, problem } from "./finding.ts";
import { settingIn } from "./layers.ts";

const MANAGED_FOLDER =
  process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

export function examineClaudeCode(file: string): Finding[] {
  const managed = join(MANAGED_FOLDER, "managed-settings.json");
  const shared = resolve(".claude", "settings.json");
  const layers = [
    settingsFileOf("claude-code", "user"),
    shared,
    settingsFileOf("claude-code", "project"),
    managed,
  ];
  const findings: Finding[] = [];

  if (!isPlainJson(file)) {
    const message = `Claude Code ignores ${file}, since it has comments or trailing commas.`;
    findings.push(problem("settings", message, "Remove them."));
  }
  const disabling = settingIn(layers, "disableAllHooks").at(-1);
  if (disabling?.value === true) {
    findings.push(
      problem("enabled", `disableAllHooks in ${disabling.file} turns the hooks off.`, "Remove it."),
    );
  }
  if (settingIn([managed], "allowManagedHooksOnly").at(-1)?.value === true) {
    const message = `allowManagedHooksOnly in ${managed} turns the hooks off.`;
    findings.push(problem("enabled", message, "Ask your administrator to add them there."));
  }
  return findings;
}

function isPlainJson(file: string): boolean {
  try {
    JSON.parse(new TextDecoder().decode(readFileSync(file)));
    return true;
  } catch {
    return false;
  }
}
