import { dirname, join, relative, sep } from "node:path";
import { realPathOf, settingsFileOf } from "../site.ts";
import { type Finding, problem } from "./finding.ts";
import { settingIn } from "./layers.ts";

const SYSTEM_FOLDER =
  process.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";

export function examineGemini(): Finding[] {
  const { GEMINI_CLI_SYSTEM_SETTINGS_PATH, GEMINI_CLI_SYSTEM_DEFAULTS_PATH } = process.env;
  const system = GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(SYSTEM_FOLDER, "settings.json");
  const defaults = GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(system), "system-defaults.json");
  const user = settingsFileOf("gemini", "user");
  const layers = [defaults, user, settingsFileOf("gemini", "project"), system];
  const findings: Finding[] = [];

  const enabling = settingIn(layers, "hooksConfig", "enabled").at(-1);
  if (enabling?.value === false) {
    findings.push(
      problem("enabled", `hooksConfig.enabled in ${enabling.file} turns the hooks off.`, "Remove it."),
    );
  }
  for (const { file, value } of settingIn(layers, "hooksConfig", "disabled")) {
    if (!Array.isArray(value) || !value.some((name) => /^gatehouse\b/i.test(name))) continue;
    findings.push(
      problem(
        "enabled",
        `hooksConfig.disabled in ${file} names a hook of Gatehouse.`,
        "Take it off that list.",
      ),
    );
  }
  if (!isTrusted([defaults, user, system], dirname(user))) {
    const message = "Gemini CLI does not trust this folder, and runs no hooks in such a one.";
    findings.push(problem("trust", message, "Start it here and trust the folder, or use /permissions."));
  }
  return findings;
}

function isTrusted(layers: string[], home: string): boolean {
  const { GEMINI_RESTRICTED_MODE, GEMINI_CLI_TRUST_WORKSPACE, GEMINI_CLI_TRUSTED_FOLDERS_PATH } = process.env;
  if (GEMINI_RESTRICTED_MODE === "true" || GEMINI_CLI_TRUST_WORKSPACE === "false") return false;
  if (GEMINI_CLI_TRUST_WORKSPACE === "true") return true;
  if (settingIn(layers, "security", "folderTrust", "enabled").at(-1)?.value === false) return true;

  const [rules] = settingIn([GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(home, "trustedFolders.json")]);
  // Of the rules that cover the folder, the one with the longest path decides.
  const [[, level] = []] = Object.entries(rules?.value ?? {})
    .filter(([path, each]) => holdsCurrentFolder(each === "TRUST_PARENT" ? dirname(path) : path))
    .sort(([first], [second]) => second.length - first.length);
  return level === "TRUST_FOLDER" || level === "TRUST_PARENT";
}

function holdsCurrentFolder(folder: string): boolean {
  return relative(realPathOf(folder), process.cwd()).split(sep)[0] !== "..";
}
