// All that changes or unlocks the guard. Commands and routes are listed by what is harmless, so a new one is
// guarded until it is added here.

/** Commands that neither call the server with the owner's key nor change anything. */
export const OFFLINE_COMMANDS = ["check", "verify", "doctor", "help"];

/** Commands that only read from the server. One that has subcommands lists those that do. */
export const READING_COMMANDS: Readonly<Record<string, readonly string[] | "all">> = {
  logs: "all",
  export: "all",
  scan: "all",
  approvals: ["list", "show"],
  policies: ["list", "pull"],
};

/** These give Gatehouse away when its entry point goes by a name that any project may use. */
export const TELLING_COMMAND =
  /^(?:policies push|approvals (?:approve|reject)|(?:init|hook) (?:claude-code|codex|cursor|gemini))$/;

/** Besides those that only read, the routes that ask for a verdict and leave the settings as they are. */
export const HARMLESS_ROUTES = `
  authorize claimApproval startSession sessionStep decision fastDecision publicDecision verifyDecision judge
  gateway chatCompletions mcp checkPolicy simulate startScan quickScan ciGate assessPosture
`;

/** Other services have no such routes, so these are guarded at any address. */
export const TELLING_ROUTES = "resolveApproval setKillSwitch replacePolicies adminUpdateAccount";

export const SERVER_PORT = "8787";

/** A key or a login token. */
export const KEY = /\bgh[kl]_[\w-]{20}/;
/** What a search for the keys would look for. */
export const KEY_SEARCH = /gh[kl]_|gh\[[kl]{2}\]|owner_?key|SERVICE_(?:SIGNING|ENCRYPTION)_KEY/i;

/** The server's state, and the hooks' keys. */
export const STATE_FOLDER = ".gatehouse";
/** In a state folder of any name. */
export const KEY_FILES = ["account.json", "secrets.json"];

/** By a host's folder, in a project or a home, what in it installs, trusts or switches off a hook. */
export const HOST_FILES: Readonly<Record<string, readonly string[]>> = {
  ".claude": ["settings.json", "settings.local.json", "remote-settings.json", "hooks"],
  ".codex": ["config.toml", "managed_config.toml", "hooks.json", "rules", ".env"],
  ".cursor": ["hooks.json", "hooks", "cli.json", "cli-config.json", "mcp.json"],
  ".gemini": ["settings.json", "trustedfolders.json", "trusted_hooks.json", "policies", ".env"],
};

/** The hosts' other settings, and the installed package, as a path list. */
export const OTHER_FILES = `
  ~/.claude.json .mcp.json claude_desktop_config.json managed-settings.json managed-settings.d
  /etc/claude-code /etc/codex /etc/cursor /etc/gemini-cli
  .gatehouse.json node_modules/gatehouse bin/gatehouse .bin/gatehouse
`;

/** With one of these set, a host reads other settings, or its hook runs other code or asks another server. */
export const HOST_VARIABLES = `
  HOME USERPROFILE NODE_OPTIONS GATEHOUSE_URL GATEHOUSE_KEY CLAUDE_CONFIG_DIR CLAUDE_CODE_SIMPLE
  CLAUDE_CODE_SAFE_MODE CLAUDE_CODE_SHELL_PREFIX CODEX_HOME CURSOR_CONFIG_DIR GEMINI_CLI_HOME
  GEMINI_CLI_SYSTEM_SETTINGS_PATH GEMINI_CLI_SYSTEM_DEFAULTS_PATH GEMINI_CLI_TRUSTED_FOLDERS_PATH
`;

/** With one of these, a host leaves its hooks out or may be told to. */
export const HOST_OPTIONS =
  "--bare --safe-mode --settings --setting-sources --ignore-user-config --skip-trust";
