import { claudeCode, hookGroup } from "./claude-code.ts";
import { type Finding, problem } from "./finding.ts";
import type { Handler, Host, Machine, SettingsFiles } from "./host.ts";

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  program: "gemini",
  package: "@google/gemini-cli",
  events: {
    names: { call: ["BeforeTool"], prompt: ["BeforeAgent"], result: ["AfterTool"] },
    conversation: ["session_id"],
    result: ["tool_response"],
  },
  tools: { shell: ["run_shell_command"], editing: ["write_file", "replace"] },
  answers: {
    pass: () => ({}),
    // Only the model is given the reason.
    deny: (reason) => ({ decision: "deny", reason, systemMessage: reason }),
    warn: (systemMessage) => ({ systemMessage }),
    inform: claudeCode.answers.inform,
  },
  pasted: {
    attachments: ["hook_context", "session_context"],
    trailer: "--- Content from referenced files ---",
  },
  settings: {
    projectFile: ".gemini/settings.json",
    userFile: ({ env, home }) => `${env.GEMINI_CLI_HOME || home}/.gemini/settings.json`,
    entries: (gate, report) => ({
      BeforeTool: namedGroup(gate),
      BeforeAgent: namedGroup(report),
      AfterTool: namedGroup(report),
    }),
  },
  protected: {
    folders: {
      ".gemini": ["settings.json", "trustedfolders.json", "trusted_hooks.json", "policies", ".env"],
    },
    paths: ["/etc/gemini-cli"],
    credentials: [".gemini/oauth_creds.json"],
    homes: { GEMINI_CLI_HOME: "~" },
    variables: [
      "GEMINI_CLI_SYSTEM_SETTINGS_PATH",
      "GEMINI_CLI_SYSTEM_DEFAULTS_PATH",
      "GEMINI_CLI_TRUSTED_FOLDERS_PATH",
      "GEMINI_CLI_TRUST_WORKSPACE",
      "GEMINI_RESTRICTED_MODE",
    ],
    options: ["--skip-trust", "-y"],
  },
  examine,
};

/** Gemini shows the name of a hook while that runs. */
function namedGroup({ command, timeout, statusMessage }: Handler): object {
  return hookGroup({ command, name: statusMessage ?? "gatehouse", timeout: timeout * 1000 });
}

function examine(machine: Machine, { user, project }: SettingsFiles): Finding[] {
  const { env, platform } = machine;
  const systemFolder = platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";
  const system = env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || `${systemFolder}/settings.json`;
  const defaults = env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || `${machine.parentOf(system)}/system-defaults.json`;
  const layers = [defaults, user, project, system];
  const findings: Finding[] = [];

  const enabling = machine.settingIn(layers, "hooksConfig", "enabled").at(-1);
  if (enabling?.value === false) {
    const message = `hooksConfig.enabled in ${enabling.file} turns the hooks off.`;
    findings.push(problem("enabled", message, "Remove it."));
  }
  for (const { file, value } of machine.settingIn(layers, "hooksConfig", "disabled")) {
    if (!Array.isArray(value) || !value.some((name) => /^gatehouse\b/i.test(name))) continue;
    const message = `hooksConfig.disabled in ${file} names a hook of Gatehouse.`;
    findings.push(problem("enabled", message, "Take it off that list."));
  }
  if (!trustsFolder(machine, [defaults, user, system], machine.parentOf(user))) {
    const message = "Gemini CLI does not trust this folder, and runs no hooks in such a one.";
    findings.push(problem("trust", message, "Start it here and trust the folder, or use /permissions."));
  }
  return findings;
}

function trustsFolder(machine: Machine, layers: string[], home: string): boolean {
  const { GEMINI_RESTRICTED_MODE, GEMINI_CLI_TRUST_WORKSPACE, GEMINI_CLI_TRUSTED_FOLDERS_PATH } = machine.env;
  if (GEMINI_RESTRICTED_MODE === "true" || GEMINI_CLI_TRUST_WORKSPACE === "false") return false;
  if (GEMINI_CLI_TRUST_WORKSPACE === "true") return true;
  if (machine.settingIn(layers, "security", "folderTrust", "enabled").at(-1)?.value === false) return true;

  const [rules] = machine.settingIn([GEMINI_CLI_TRUSTED_FOLDERS_PATH || `${home}/trustedFolders.json`]);
  // Of the rules that cover the folder, the one with the longest path decides.
  const [[, level] = []] = Object.entries(rules?.value ?? {})
    .filter(([path, each]) => machine.isInside(each === "TRUST_PARENT" ? machine.parentOf(path) : path))
    .sort(([first], [second]) => second.length - first.length);
  return level === "TRUST_FOLDER" || level === "TRUST_PARENT";
}
