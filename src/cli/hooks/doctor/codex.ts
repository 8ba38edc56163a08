import { CodexUnavailable, listCodexHooks } from "../codex-server.ts";
import { isFrom, isOwnHook } from "../codex-trust.ts";
import { type Finding, problem, runInit } from "./finding.ts";

/** Codex is asked, since it alone knows all of its layers of settings and how it hashes a hook. */
export async function examineCodex(file: string): Promise<Finding[]> {
  try {
    const { hooks, warnings } = await listCodexHooks();
    const own = hooks.filter((hook) => isOwnHook(hook) && isFrom(file, hook));
    if (own.length === 0) return [notLoaded(file, warnings)];
    if (own.some(({ enabled }) => !enabled)) {
      return [problem("enabled", `Hooks in ${file} are switched off in Codex.`, runInit("codex"))];
    }
    if (own.some(({ trustStatus }) => trustStatus !== "trusted")) {
      return [
        problem("trust", `Codex skips the hooks in ${file}, which it does not trust.`, runInit("codex")),
      ];
    }
    return [];
  } catch (fault) {
    if (!(fault instanceof CodexUnavailable)) throw fault;
    const message = `It is not known whether Codex trusts the hooks. ${fault.message}`;
    return [
      problem(
        "trust",
        message,
        "Put that right and run `gatehouse init codex`, or trust them in Codex's /hooks.",
      ),
    ];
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
