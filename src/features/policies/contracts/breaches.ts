import { and, eq, type SQL } from "drizzle-orm";
import { type Database, isAmong, type Statement } from "../../../db/database.ts";
import { type Entry, isDecision } from "../../../db/entries.ts";
import { contractBreaches, contracts } from "../../../db/schema/policies.ts";
import type { Reaction } from "../../../db/services.ts";
import { type Breach, isSameAgent, maskSecrets, TERM_MEANINGS, type Term } from "../../../engine/index.ts";
import { newEvent, type StoredEvent } from "../../../events/event.ts";
import { HOUR } from "../../../platform/clock.ts";

/** Breaches of one term are one violation until they pause for this long. */
const QUIET_PERIOD = HOUR;

export type BreachCount = typeof contractBreaches.$inferSelect;
type ContractAgent = Pick<typeof contracts.$inferSelect, "id" | "accountId" | "agentId" | "reboundAt">;

interface Breached extends Breach {
  readonly decisionId: string;
  readonly at: number;
  readonly isObserved: boolean;
}

/** A breach, or the release of an agent's kill switch, after which a playbook may stop it again. */
type Occurrence = Breached | { readonly released: string };

/** One contract's breaches in a page of history, with the writes that count them. */
interface ContractBreaches extends Reaction {
  readonly contractId: string;
  /** Masked. */
  readonly agentId: string;
  readonly decisionIds: readonly string[];
}

export function contractAgents(db: Database, accountId: string, filter?: SQL): Promise<ContractAgent[]> {
  return db
    .select({
      id: contracts.id,
      accountId: contracts.accountId,
      agentId: contracts.agentId,
      reboundAt: contracts.reboundAt,
    })
    .from(contracts)
    .where(and(eq(contracts.accountId, accountId), filter));
}

/** Unmasked, as the agent sends it. */
export async function agentOfContract(
  db: Database,
  accountId: string,
  id: string,
): Promise<string | undefined> {
  const [contract] = await contractAgents(db, accountId, eq(contracts.id, id));
  return contract?.agentId;
}

function isBreachOf(accountId: string, contractIds: readonly string[]): SQL | undefined {
  return and(eq(contractBreaches.accountId, accountId), isAmong(contractBreaches.contractId, contractIds));
}

export function breachCountsOf(
  db: Database,
  accountId: string,
  of: readonly ContractAgent[],
): Promise<BreachCount[]> {
  const ids = of.map(({ id }) => id);
  return db.select().from(contractBreaches).where(isBreachOf(accountId, ids));
}

export function forgetBreaches(db: Database, accountId: string, contractId: string): Statement {
  return db.delete(contractBreaches).where(isBreachOf(accountId, [contractId]));
}

/** Makes the next breach of a contract raise an event again. */
export function rearmContract(db: Database, accountId: string, contractId: string): Statement {
  return db
    .update(contractBreaches)
    .set({ isReported: false })
    .where(isBreachOf(accountId, [contractId]));
}

/** Counts the breaches among the entries, and makes an event of each that is not a repeat. */
export async function followBreaches(
  db: Database,
  accountId: string,
  entries: readonly Entry[],
): Promise<ContractBreaches[]> {
  const occurrences = entries.flatMap(occurrencesIn);
  if (occurrences.length === 0) return [];

  const all = await contractAgents(db, accountId);
  const concerned = all.filter((contract) =>
    occurrences.some((occurrence) => concerns(occurrence, contract)),
  );
  const counts = await breachCountsOf(db, accountId, concerned);
  return concerned.map((contract) => {
    const own = occurrences.filter((occurrence) => concerns(occurrence, contract));
    const earlier = counts.filter(({ contractId }) => contractId === contract.id);
    return followContract(db, contract, earlier, own);
  });
}

function occurrencesIn(entry: Entry): Occurrence[] {
  if (isDecision(entry)) {
    const { id: decisionId, at, observed, breaches = [] } = entry.record;
    return breaches.map((breach) => ({
      ...breach,
      decisionId,
      at: Date.parse(at),
      isObserved: observed !== undefined,
    }));
  }
  const agentId = entry.record.name === "kill_switch.released" && entry.content?.details?.agentId;
  return typeof agentId === "string" ? [{ released: agentId }] : [];
}

function concerns(occurrence: Occurrence, { id, agentId, reboundAt }: ContractAgent): boolean {
  if ("released" in occurrence) return isSameAgent(occurrence.released, agentId);
  return occurrence.contractId === id && occurrence.at >= (reboundAt ?? 0);
}

function followContract(
  db: Database,
  contract: ContractAgent,
  earlier: readonly BreachCount[],
  occurrences: readonly Occurrence[],
): ContractBreaches {
  const { id: contractId, accountId } = contract;
  const counts = new Map(earlier.map((count) => [count.term, count]));
  // Only the flags that change are written, since a person may be clearing the others at this moment.
  const flags = new Map<Term, boolean>();
  const events: StoredEvent[] = [];
  const decisionIds = new Set<string>();
  for (const occurrence of occurrences) {
    if ("released" in occurrence) {
      for (const term of counts.keys()) flags.set(term, false);
      continue;
    }
    const { term, at: lastAt, decisionId: lastDecisionId } = occurrence;
    const before = counts.get(term);
    const isRepeat =
      before && (flags.get(term) ?? before.isReported) && lastAt - before.lastAt < QUIET_PERIOD;
    if (!isRepeat) {
      events.push(violationEvent(contract, occurrence));
      flags.set(term, true);
    }
    const count = (before?.count ?? 0) + 1;
    counts.set(term, { accountId, contractId, term, count, lastAt, lastDecisionId, isReported: true });
    decisionIds.add(lastDecisionId);
  }

  const target = [contractBreaches.accountId, contractBreaches.contractId, contractBreaches.term];
  const statements = [...counts.values()].map((count) =>
    db
      .insert(contractBreaches)
      .values({ ...count, isReported: flags.get(count.term) ?? count.isReported })
      .onConflictDoUpdate({ target, set: { ...count, isReported: flags.get(count.term) } }),
  );
  return {
    contractId,
    agentId: maskSecrets(contract.agentId),
    decisionIds: [...decisionIds],
    statements,
    events,
  };
}

function violationEvent(
  contract: ContractAgent,
  { contractId, term, mode, decisionId, isObserved }: Breached,
): StoredEvent {
  const agentId = maskSecrets(contract.agentId);
  const ifEnforced = isObserved ? "The action went ahead in observe mode." : "The action was denied.";
  const consequence = mode === "enforce" ? ifEnforced : "The contract only monitors.";
  return newEvent(contract.accountId, "contract.violation", `${contractId} ${term} ${decisionId}`, {
    summary: `The contract of agent ${agentId} does not allow ${TERM_MEANINGS[term]}. ${consequence}`,
    contractId,
    agentId,
    term,
    mode,
    decisionIds: [decisionId],
  });
}
