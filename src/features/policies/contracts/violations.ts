import { and, eq } from "drizzle-orm";
import { combine } from "../../../background/reactions.ts";
import { type Database, isAmong } from "../../../db/database.ts";
import { type Entry, isDecision } from "../../../db/entries.ts";
import { contractBreaches, contracts } from "../../../db/schema/policies.ts";
import type { Reaction } from "../../../db/services.ts";
import { type Breach, isSameAgent, maskSecrets, TERM_MEANINGS, type Term } from "../../../engine/index.ts";
import { newEvent, type StoredEvent } from "../../../events/event.ts";
import { HOUR } from "../../../platform/clock.ts";
import { planReport } from "../../incidents/open.ts";

/** Breaches of one term are one violation until they pause for this long. */
const QUIET_PERIOD = HOUR;

type Tally = typeof contractBreaches.$inferSelect;

interface Sighting extends Breach {
  readonly decisionId: string;
  readonly at: number;
}

/** An agent that is let go again starts afresh, so that a playbook can stop it a second time. */
interface Release {
  readonly releasedAgentId: string;
}

type Happening = Sighting | Release;

interface Party {
  readonly id: string;
  readonly accountId: string;
  readonly agentId: string;
}

/** Counts the breaches among the entries, announces the new ones, and puts all on their contracts' incidents. */
export async function reportBreaches(
  db: Database,
  accountId: string,
  entries: readonly Entry[],
): Promise<Reaction> {
  const happenings = entries.flatMap(happeningsIn);
  if (happenings.length === 0) return combine([]);

  const contractIds = new Set(happenings.filter(isSighting).map(({ contractId }) => contractId));
  // SQL cannot tell which contracts a released id belongs to.
  const isConcerned = happenings.every(isSighting) ? isAmong(contracts.id, [...contractIds]) : undefined;
  const parties = await db
    .select({ id: contracts.id, accountId: contracts.accountId, agentId: contracts.agentId })
    .from(contracts)
    .where(and(eq(contracts.accountId, accountId), isConcerned));

  const reports = parties.flatMap((party) => {
    const own = happenings.filter((happening) =>
      isSighting(happening)
        ? happening.contractId === party.id
        : isSameAgent(happening.releasedAgentId, party.agentId),
    );
    return own.length > 0 ? [reportContract(db, party, own)] : [];
  });
  return combine(await Promise.all(reports));
}

function happeningsIn(entry: Entry): Happening[] {
  if (isDecision(entry)) {
    const { id: decisionId, at, breaches = [] } = entry.record;
    return breaches.map((breach) => ({ ...breach, decisionId, at: Date.parse(at) }));
  }
  const agentId = entry.record.name === "kill_switch.released" && entry.content?.details?.agentId;
  return typeof agentId === "string" ? [{ releasedAgentId: agentId }] : [];
}

function isSighting(happening: Happening): happening is Sighting {
  return "term" in happening;
}

async function reportContract(
  db: Database,
  party: Party,
  happenings: readonly Happening[],
): Promise<Reaction> {
  const { id: contractId, accountId } = party;
  const earlier = await db
    .select()
    .from(contractBreaches)
    .where(and(eq(contractBreaches.accountId, accountId), eq(contractBreaches.contractId, contractId)));
  const { tallies, flags, events } = follow(party, earlier, happenings);

  const target = [contractBreaches.accountId, contractBreaches.contractId, contractBreaches.term];
  // A mere repeat leaves the flag alone, for a person may be clearing it at this very moment.
  const statements = [...tallies.values()].map((tally) =>
    db
      .insert(contractBreaches)
      .values({ ...tally, isReported: flags.get(tally.term) ?? tally.isReported })
      .onConflictDoUpdate({ target, set: { ...tally, isReported: flags.get(tally.term) } }),
  );
  const decisionIds = [...new Set(happenings.filter(isSighting).map(({ decisionId }) => decisionId))];
  if (decisionIds.length === 0) return { statements, events };

  const agentIds = [maskSecrets(party.agentId)];
  const report = {
    accountId,
    subjectId: contractId,
    agentIds,
    decisionIds,
    occurrences: decisionIds.length,
    events,
  };
  return combine([{ statements, events }, await planReport(db, report)]);
}

/** `flags` has the new value of `isReported` for the terms where it changes. */
function follow(
  party: Party,
  earlier: readonly Tally[],
  happenings: readonly Happening[],
): { tallies: Map<Term, Tally>; flags: Map<Term, boolean>; events: StoredEvent[] } {
  const tallies = new Map(earlier.map((tally) => [tally.term, tally]));
  const flags = new Map<Term, boolean>();
  const events: StoredEvent[] = [];
  for (const happening of happenings) {
    if (!isSighting(happening)) {
      for (const term of tallies.keys()) flags.set(term, false);
      continue;
    }
    const { contractId, term, at: lastAt, decisionId: lastDecisionId } = happening;
    const before = tallies.get(term);
    const isRepeat =
      before && (flags.get(term) ?? before.isReported) && lastAt - before.lastAt < QUIET_PERIOD;
    if (!isRepeat) {
      events.push(violationEvent(party, happening));
      flags.set(term, true);
    }
    const count = (before?.count ?? 0) + 1;
    tallies.set(term, {
      accountId: party.accountId,
      contractId,
      term,
      count,
      lastAt,
      lastDecisionId,
      isReported: true,
    });
  }
  return { tallies, flags, events };
}

function violationEvent(party: Party, { contractId, term, mode, decisionId }: Sighting): StoredEvent {
  const agentId = maskSecrets(party.agentId);
  const consequence = mode === "enforce" ? "The action was denied." : "The contract only monitors.";
  return newEvent(party.accountId, "contract.violation", `${contractId} ${term} ${decisionId}`, {
    summary: `The contract of agent ${agentId} does not allow ${TERM_MEANINGS[term]}. ${consequence}`,
    contractId,
    agentId,
    term,
    mode,
    decisionIds: [decisionId],
  });
}
