import { existsSync } from "node:fs";
import {
  type CodexHook,
  CodexUnavailable,
  type HookState,
  keysTrusting,
  listCodexHooks,
  writeHookStates,
} from "./codex-server.ts";
import { isOwnCommand } from "./settings.ts";
import { realPathOf } from "./site.ts";

/**
 * Runs an edit of one of Codex's hook files, and brings Codex's trust into step with it. The edit happens
 * even if Codex cannot be asked, and the result then says why not.
 */
export async function withCodexTrust(file: string, edit: () => Promise<void>): Promise<string | undefined> {
  const before = existsSync(file) ? await hooksFrom(file).catch(causeOf) : [];
  await edit();
  if (typeof before === "string") return before;
  try {
    const after = existsSync(file) ? await hooksFrom(file) : [];
    // An edit by hand may have moved the hooks away from where they were trusted.
    const stale = await keysTrusting(before.filter(isOwnHook).map(({ currentHash }) => currentHash));
    await writeHookStates(
      new Map([...stale.map((key) => [key, null] as const), ...stateChanges(before, after)]),
    );
    return undefined;
  } catch (fault) {
    return causeOf(fault);
  }
}

/**
 * Gatehouse's hooks become trusted, and no others. Codex keeps trust by a hook's position, so the state of a
 * neighbour that has moved must move with it.
 */
function stateChanges(before: CodexHook[], after: CodexHook[]): Map<string, HookState | null> {
  const changes = new Map<string, HookState | null>(before.map(({ key }) => [key, null]));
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

export function isOwnHook({ command }: CodexHook): boolean {
  return isOwnCommand(command ?? "", "codex");
}

export function isFrom(file: string, { sourcePath }: CodexHook): boolean {
  return realPathOf(sourcePath) === realPathOf(file);
}

function stateOf({ trustStatus, currentHash, enabled }: CodexHook): HookState | null {
  const isTrusted = trustStatus === "trusted";
  if (!isTrusted && enabled) return null;
  return { ...(isTrusted && { trusted_hash: currentHash }), ...(!enabled && { enabled }) };
}

async function hooksFrom(file: string): Promise<CodexHook[]> {
  return (await listCodexHooks()).hooks.filter((hook) => isFrom(file, hook));
}

function causeOf(fault: unknown): string {
  if (fault instanceof CodexUnavailable) return fault.message;
  throw fault;
}
