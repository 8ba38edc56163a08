import { type Input, normalizeAgentId } from "../engine/index.ts";
import { keyedHash } from "../platform/encryption.ts";
import type { Settings } from "../platform/settings.ts";
import { canonicalJson } from "../proof/canonical.ts";

/**
 * Equal for the same input from the same agent. The first is the one to store. A second is of the agent's id
 * as it was spelt, which stored answers and approvals may have.
 */
export function fingerprintsOf(
  settings: Settings,
  accountId: string,
  input: Input,
  agentId: string | undefined,
): [string, ...string[]] {
  // An action's `context` is left out: a claim has none.
  const essence = input.kind === "action" ? { kind: input.kind, action: input.action } : input;
  const hashFor = (id: string | undefined): string =>
    keyedHash(settings, ["input", accountId, canonicalJson([essence, id ?? null])]);
  const normalId = agentId && normalizeAgentId(agentId);
  return normalId === agentId ? [hashFor(agentId)] : [hashFor(normalId), hashFor(agentId)];
}
