import { type Finding, problem, warning } from "./finding.ts";
import {
  type Environment,
  type Handler,
  type Host,
  isOwnCommand,
  type Machine,
  type RawEvent,
  type SettingsFiles,
} from "./host.ts";

const PROJECT_FILE = ".github/hooks/gatehouse.json";
/** With these names, and not their camel-case twins, it sends Claude Code's members and tool names. */
const EVENTS = {
  call: ["PreToolUse"],
  prompt: ["UserPromptSubmit"],
  result: ["PostToolUse", "PostToolUseFailure"],
};

export const copilot: Host = {
  name: "copilot",
  title: "Copilot CLI",
  program: "copilot",
  package: "@github/copilot",
  events: {
    names: EVENTS,
    // A sub-agent has a session id of its own, and must not start with a clean memory.
    conversation: ["parent_agent_id", "session_id"],
    result: ["tool_result", "error"],
  },
  tools: { shell: ["Bash"], editing: ["Write", "Edit"], defaults: { sql: { database: "session" } } },
  // It has an `ask`, but an event does not say whether a person would see it.
  answers: {
    pass: () => ({}),
    deny: (reason) => ({ permissionDecision: "deny", permissionDecisionReason: reason }),
    inform: (additionalContext) => ({ additionalContext }),
    progress: (message) => ({ type: "progress", message }),
  },
  pasted: { attachments: ["system_reminder"] },
  settings: {
    projectFile: PROJECT_FILE,
    userFile,
    skeleton: { version: 1, hooks: {} },
    isPlainJson: true,
    entries: (gate, report) => ({
      PreToolUse: entryOf(gate),
      UserPromptSubmit: entryOf(report),
      PostToolUse: entryOf(report),
      PostToolUseFailure: entryOf(report),
    }),
  },
  protected: {
    folders: {
      ".copilot": [
        "hooks",
        "settings.json",
        "config.json",
        "mcp-config.json",
        "extensions",
        "installed-plugins",
      ],
    },
    paths: [".github/hooks", ".github/copilot", ".github/extensions", "/etc/github-copilot"],
    credentials: [".copilot/config.json"],
    homes: { COPILOT_HOME: "~/.copilot" },
    variables: ["COPILOT_ALLOW_ALL", "COPILOT_CLI_DIST_DIR"],
    options: ["--config-dir", "--plugin-dir", "--allow-all"],
  },
  // In a trusted folder it also runs the hooks of the project's Claude Code settings.
  borrowedHooks: { isSender, isCovered: (_, machine) => hasOwnGate(machine) },
  examine,
};

function homeOf({ env, home }: Environment): string {
  return env.COPILOT_HOME || `${home}/.copilot`;
}

function userFile(environment: Environment): string {
  return `${homeOf(environment)}/hooks/gatehouse.json`;
}

function entryOf({ command, timeout }: Handler): object {
  return { type: "command", command, timeoutSec: timeout };
}

/** Claude Code's own events name a transcript, and have no time. */
function isSender(event: RawEvent): boolean {
  const isKnown = Object.values(EVENTS).flat().includes(String(event.hook_event_name));
  return isKnown && typeof event.timestamp === "string" && !("transcript_path" in event);
}

function hasOwnGate(machine: Machine): boolean {
  const files = [userFile(machine), `${rootOf(machine)}/${PROJECT_FILE}`];
  return machine
    .settingIn(files, "hooks", "PreToolUse")
    .filter(({ file }) => machine.settingIn([file], "disableAllHooks").length === 0)
    .flatMap(({ value }) => (Array.isArray(value) ? value : []))
    .some((entry) => isOwnCommand(entry?.command, copilot) && !entry.matcher);
}

/** A project's settings are read from the top of its repository. */
function rootOf(machine: Machine): string {
  for (let folder = machine.folder; folder !== machine.parentOf(folder); folder = machine.parentOf(folder)) {
    // In a worktree `.git` is a file.
    if ((machine.read(`${folder}/.git/HEAD`) ?? machine.read(`${folder}/.git`)) !== undefined) return folder;
  }
  return machine.folder;
}

function examine(machine: Machine, { installed, user }: SettingsFiles): Finding[] {
  const root = rootOf(machine);
  const own = `${homeOf(machine)}/settings.json`;
  const ofProject = [".claude", ".github/copilot"].flatMap((folder) => [
    `${root}/${folder}/settings.json`,
    `${root}/${folder}/settings.local.json`,
  ]);
  const findings = machine
    .settingIn([installed, ...ofProject], "disableAllHooks")
    .filter(({ value }) => value === true)
    .map(({ file }) => problem("enabled", `disableAllHooks in ${file} turns the hooks off.`, "Remove it."));

  const [disabled] = machine.settingIn([own], "disabledHooks");
  if (Array.isArray(disabled?.value) && disabled.value.length > 0) {
    const message = `disabledHooks in ${own} names hooks by their hashes, and one may be Gatehouse's.`;
    findings.push(warning("enabled", message, "Empty that list."));
  }
  return installed === user ? findings : [...findings, ...examineProject(machine, root)];
}

function examineProject(machine: Machine, root: string): Finding[] {
  if (root !== machine.folder) {
    const message = `Copilot CLI reads a project's hooks only from ${root}.`;
    return [problem("settings", message, "Install them there, or without --project.")];
  }
  const [trusted] = machine.settingIn([`${homeOf(machine)}/config.json`], "trustedFolders");
  if (Array.isArray(trusted?.value) && trusted.value.map(String).some(machine.isInside)) return [];
  const message = "Copilot CLI does not trust this folder, and runs no project's hooks in such a one.";
  return [problem("trust", message, "Start it here and have it remember the folder.")];
}
