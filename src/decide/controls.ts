import { and, eq, gt } from "drizzle-orm";
import type { Account } from "../db/schema/accounts.ts";
import { killSwitches, rememberedAnswers } from "../db/schema/controls.ts";
import { contracts, policies } from "../db/schema/policies.ts";
import type { Services } from "../db/services.ts";
import { type Contract, type Decision, maskSecrets, normalizeAgentId, type Policy } from "../engine/index.ts";
import { HOUR } from "../platform/clock.ts";
import { ExpiringCache } from "../platform/expiring-cache.ts";
import { canonicalJson } from "../proof/canonical.ts";
import { sha256Hex } from "../proof/hash.ts";

export interface Remembered {
  readonly id: string;
  readonly decision: Decision;
  readonly createdBy: string;
  readonly expiresAt: number;
}

/** The settings with which an account steers its verdicts. */
export interface Controls {
  readonly policies: readonly Policy[];
  readonly contracts: readonly Contract[];
  /** The normalized ids of the agents whose kill switch is engaged. `null` stands for the whole account. */
  readonly stoppedAgents: ReadonlySet<string | null>;
  /** Remembered answers, by the input's fingerprint. */
  readonly remembered: ReadonlyMap<string, Remembered>;
  /** Of all of the above and the risk tolerance. */
  readonly settingsHash: string;
  /** Of those that bear on every input: the tolerance, the names of production, the policies and the contracts. */
  readonly rulesHash: string;
}

// Weighed in characters, since one account's settings can be megabytes and an isolate has 128.
const CACHED_CHARACTERS = 4_000_000;
const CHARACTERS_OF_AN_ACCOUNT = 2000;

const cache = new ExpiringCache<{ version: number; controls: Controls }>({
  capacity: CACHED_CHARACTERS,
  lifetime: HOUR,
});

/** At least as new as the account's version, since they are read after it. */
export async function controlsOf(services: Services, account: Account): Promise<Controls> {
  const cached = cache.get(account.id);
  if (cached?.version === account.version) return cached.controls;
  const controls = await loadControls(services, account);
  cache.set(account.id, { version: account.version, controls }, weightOf(controls));
  return controls;
}

/** Which kill switch, if any, stops this agent. */
export function killSwitchFor(
  { stoppedAgents }: Controls,
  agentId: string | undefined,
): "account" | "agent" | undefined {
  if (stoppedAgents.has(null)) return "account";
  if (agentId === undefined || stoppedAgents.size === 0) return undefined;
  return namesOfAgent(agentId).some((name) => stoppedAgents.has(name)) ? "agent" : undefined;
}

/** The normalized ids by which an agent is stopped. The log and the events show only its masked one. */
export function namesOfAgent(agentId: string): string[] {
  return [agentId, maskSecrets(agentId)].map(normalizeAgentId);
}

/** An unset member is left out, so that the hashes in earlier records still stand for the same policies. */
function policyOf(row: typeof policies.$inferSelect): Policy {
  const { id, name, decision, when, mode, rules, approvalsRequired, approvers } = row;
  return {
    id,
    name,
    decision,
    when,
    mode,
    rules: rules ?? undefined,
    approvalsRequired: approvalsRequired ?? undefined,
    approvers: approvers ?? undefined,
  };
}

function weightOf({ policies, contracts, stoppedAgents, remembered }: Controls): number {
  return (
    CHARACTERS_OF_AN_ACCOUNT +
    JSON.stringify([policies, contracts, [...stoppedAgents], [...remembered]]).length
  );
}

async function loadControls({ db }: Services, account: Account): Promise<Controls> {
  const { id: accountId, riskTolerance, productionNames } = account;
  const [policyRows, contractRows, switchRows, answerRows] = await db.batch([
    db.select().from(policies).where(eq(policies.accountId, accountId)).orderBy(policies.id),
    db.select().from(contracts).where(eq(contracts.accountId, accountId)).orderBy(contracts.id),
    db.select().from(killSwitches).where(eq(killSwitches.accountId, accountId)).orderBy(killSwitches.id),
    db
      .select()
      .from(rememberedAnswers)
      .where(and(eq(rememberedAnswers.accountId, accountId), gt(rememberedAnswers.expiresAt, Date.now())))
      .orderBy(rememberedAnswers.fingerprint),
  ]);

  const rules = {
    policies: policyRows.map(policyOf),
    contracts: contractRows.map(({ id, agentId, mode, terms, reboundAt }) => ({
      id,
      agentId,
      mode,
      terms,
      ...(reboundAt !== null && { reboundAt }),
    })),
  };
  const stoppedAgents = switchRows.map(({ agentId }) => agentId);
  const remembered = answerRows.map(
    ({ fingerprint, id, decision, createdBy, expiresAt }) =>
      [fingerprint, { id, decision, createdBy, expiresAt }] as const,
  );
  // An empty list is left out, so that the hashes in earlier records still stand for the same settings.
  const production = productionNames.length > 0 && { productionNames };
  const rulesHash = sha256Hex(canonicalJson({ riskTolerance, ...production, ...rules }));
  return {
    ...rules,
    stoppedAgents: new Set(stoppedAgents.map((agentId) => agentId && normalizeAgentId(agentId))),
    remembered: new Map(remembered),
    rulesHash,
    // Records hold this hash, so its members keep their names.
    settingsHash: sha256Hex(canonicalJson({ rulesHash, halted: stoppedAgents, precedents: remembered })),
  };
}
