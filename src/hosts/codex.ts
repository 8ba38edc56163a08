import { claudeCode, hookGroup } from "./claude-code.ts";
import { type Finding, problem, runInit } from "./finding.ts";
import { type Host, HostUnavailable, isOwnCommand, type Machine, type SettingsFiles } from "./host.ts";

export const codex: Host = {
  name: "codex",
  title: "Codex",
  program: "codex",
  package: "@openai/codex",
  events: {
    names: { call: ["PreToolUse"], prompt: ["UserPromptSubmit"], result: ["PostToolUse"] },
    conversation: ["session_id"],
    result: ["tool_response"],
  },
  // `write_stdin` raises no hook, and an event does not say which commands have a terminal.
  tools: { shell: ["Bash"], editing: [], hasUnhookedInput: true },
  // It takes `ask` and a bare `allow` for a hook's failure, and runs the tool.
  answers: {
    pass: () => undefined,
    deny: claudeCode.answers.deny,
    warn: (systemMessage) => ({ systemMessage }),
    inform: claudeCode.answers.inform,
  },
  pasted: {
    attachments: ["stdin"],
    // The editor extension lists the selection and the open files first.
    preamble: {
      start: /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/,
      end: "## My request for Codex:",
    },
  },
  settings: {
    projectFile: ".codex/hooks.json",
    userFile: ({ env, home }) => `${env.CODEX_HOME || `${home}/.codex`}/hooks.json`,
    isPlainJson: true,
    entries: (gate, report) => ({
      PreToolUse: hookGroup(gate),
      UserPromptSubmit: hookGroup(report),
      PostToolUse: hookGroup(report),
    }),
    editTrusted,
  },
  protected: {
    folders: { ".codex": ["config.toml", "managed_config.toml", "hooks.json", "rules", ".env"] },
    paths: ["/etc/codex"],
    credentials: [".codex/auth.json"],
    homes: { CODEX_HOME: "~/.codex" },
    options: ["--ignore-user-config"],
  },
  examine,
};

/** Codex is asked about its hooks, since only it knows all of its layers of settings and how it hashes a hook. */
const SERVER = ["codex", "app-server"] as const;

interface Hook {
  /** The file, the event and the hook's position there. */
  readonly key: string;
  readonly command?: string | null;
  readonly sourcePath: string;
  readonly enabled: boolean;
  readonly currentHash: string;
  readonly trustStatus: string;
}

/** What Codex keeps about one hook. `null` deletes it. */
type HookState = { readonly trusted_hash?: string; readonly enabled?: false } | null;

async function examine(machine: Machine, { installed: file }: SettingsFiles): Promise<Finding[]> {
  try {
    const { hooks, warnings } = await listHooks(machine, file);
    const own = hooks.filter(isOwnHook);
    if (own.length === 0) return [notLoaded(file, warnings)];
    if (own.some(({ enabled }) => !enabled)) {
      return [problem("enabled", `Hooks in ${file} are switched off in Codex.`, runInit(codex))];
    }
    if (own.some(({ trustStatus }) => trustStatus !== "trusted")) {
      return [problem("trust", `Codex skips the hooks in ${file}, which it does not trust.`, runInit(codex))];
    }
    return [];
  } catch (fault) {
    const fix = "Put that right and run `gatehouse init codex`, or trust them in Codex's /hooks.";
    return [problem("trust", `It is not known whether Codex trusts the hooks. ${causeOf(fault)}`, fix)];
  }
}

function notLoaded(file: string, warnings: string[]): Finding {
  const complaint = warnings.find((warning) => warning.includes(file));
  if (complaint) return problem("settings", `Codex says: ${complaint}.`, "Repair that file.");
  return problem(
    "enabled",
    `Codex does not load the hooks in ${file} here.`,
    "Look for `hooks = false` under [features] in your config.toml and the project's, for an administrator's " +
      "allow_managed_hooks_only, and whether a project with hooks is trusted. Then run `gatehouse init codex`.",
  );
}

async function editTrusted(
  machine: Machine,
  file: string,
  edit: () => Promise<void>,
): Promise<string | undefined> {
  const hooksNow = async (): Promise<Hook[]> =>
    machine.read(file) === undefined ? [] : (await listHooks(machine, file)).hooks;
  const before = await hooksNow().catch(causeOf);
  await edit();
  if (typeof before === "string") return before;
  try {
    const changes = stateChanges(before, await hooksNow());
    // An edit by hand may have moved the hooks away from where they were trusted.
    const stale = await keysTrusting(machine, before.filter(isOwnHook));
    await writeStates(machine, new Map([...stale.map((key) => [key, null] as const), ...changes]));
    return undefined;
  } catch (fault) {
    return causeOf(fault);
  }
}

/**
 * Gatehouse's hooks become trusted, and no others. Codex keeps trust by a hook's position, so the state of a
 * neighbour that has moved must move with it.
 */
function stateChanges(before: Hook[], after: Hook[]): Map<string, HookState> {
  const changes = new Map<string, HookState>(before.map(({ key }) => [key, null]));
  const unmatched = new Set(before);
  for (const hook of after) {
    const earlier = [...unmatched].find(({ currentHash }) => currentHash === hook.currentHash);
    if (earlier) unmatched.delete(earlier);

    if (isOwnHook(hook)) changes.set(hook.key, { trusted_hash: hook.currentHash });
    else if (earlier?.key === hook.key) changes.delete(hook.key);
    else if (earlier) changes.set(hook.key, stateOf(earlier));
  }
  return changes;
}

function stateOf({ trustStatus, currentHash, enabled }: Hook): HookState {
  const isTrusted = trustStatus === "trusted";
  if (!isTrusted && enabled) return null;
  return { ...(isTrusted && { trusted_hash: currentHash }), ...(!enabled && { enabled }) };
}

/** The hooks that Codex loads from this file in the current folder. */
async function listHooks(machine: Machine, file: string): Promise<{ hooks: Hook[]; warnings: string[] }> {
  const answer = await machine.request(SERVER, "hooks/list", { cwds: [machine.folder] });
  const { hooks, warnings, errors } = Object(Object(answer).data?.[0]);
  if (![hooks, warnings, errors].every(Array.isArray) || !hooks.every(isHook)) {
    throw new HostUnavailable("This version of Codex lists its hooks in an unknown form.");
  }
  if (errors.length > 0) throw new HostUnavailable(`Codex cannot read its settings: ${errors[0].message}.`);
  return { hooks: hooks.filter(({ sourcePath }: Hook) => machine.isSameFile(sourcePath, file)), warnings };
}

/** The positions at which one of these hooks is trusted, whatever hook is there now. */
async function keysTrusting(machine: Machine, hooks: readonly Hook[]): Promise<string[]> {
  const answer = await machine.request(SERVER, "config/read", {});
  const states: Record<string, HookState> = Object(answer).config?.hooks?.state ?? {};
  return Object.keys(states).filter((key) =>
    hooks.some(({ currentHash }) => currentHash === states[key]?.trusted_hash),
  );
}

/** Codex edits its config.toml itself, which keeps the rest of it. */
async function writeStates(machine: Machine, states: ReadonlyMap<string, HookState>): Promise<void> {
  const edits = [...states].map(([key, value]) => ({
    keyPath: `hooks.state.${JSON.stringify(key)}`,
    value,
    mergeStrategy: "replace",
  }));
  if (edits.length > 0) await machine.request(SERVER, "config/batchWrite", { edits });
}

function isHook(value: unknown): value is Hook {
  const { key, sourcePath, currentHash, trustStatus, enabled } = Object(value);
  const texts = [key, sourcePath, currentHash, trustStatus];
  return texts.every((text) => typeof text === "string") && typeof enabled === "boolean";
}

function isOwnHook({ command }: Hook): boolean {
  return isOwnCommand(command, codex);
}

function causeOf(fault: unknown): string {
  if (fault instanceof HostUnavailable) return fault.message;
  throw fault;
}
