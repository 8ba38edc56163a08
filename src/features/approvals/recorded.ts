import type { Approval, ApprovalAnswer } from "../../db/account/approval.ts";
import { type ActivityEntry, isDecision, parseEntry } from "../../db/entries.ts";
import { findRow, pagesOf, runOf } from "../../db/history/lookups.ts";
import { has, hasInRecord, isOfKind } from "../../db/history/matches.ts";
import { type AccountHistory, currentHistoryOf } from "../../db/history.ts";
import type { Services } from "../../db/services.ts";
import { APPROVAL_LIFETIME } from "../../decide/approvals.ts";
import { stringIn } from "../../json/values.ts";
import { MINUTE } from "../../platform/clock.ts";
import { timeOfId } from "../../platform/ids.ts";
import { actorNames, peopleOf } from "../accounts/index.ts";

// The account's object forgets an approval two days after it expires. The ledger still tells its story.

/** How far the ledger's clock may lag behind the one that made the id. */
const CLOCK_SKEW = 5 * MINUTE;

const ANSWERS = ["approval.partly_approved", "approval.approved", "approval.rejected"];
const SETTLEMENTS = ["approval.approved", "approval.rejected", "approval.reported"];

/** Only one that has expired, so that nothing can be answered or claimed on the strength of it. */
export async function recordedApproval(
  services: Services,
  accountId: string,
  id: string,
): Promise<Approval | undefined> {
  const createdAt = timeOfId("apr", id);
  if (createdAt === undefined || createdAt + APPROVAL_LIFETIME > Date.now()) return undefined;
  const entries = await entriesOf(await currentHistoryOf(services.env, accountId), id, createdAt);
  const [requested] = entries;
  if (!requested?.record.decisionId) return undefined;

  const lastOf = (...names: string[]): ActivityEntry | undefined =>
    entries.findLast(({ record }) => names.includes(record.name));
  const settled = lastOf(...SETTLEMENTS);
  const reported = lastOf("approval.reported");
  const claimed = lastOf("approval.claimed") ?? reported;
  const ran = lastOf("approval.ran_after_rejection");
  const answered = entries.filter(({ record }) => ANSWERS.includes(record.name));
  const ifSettled = lastOf("approval.rejected") ? "rejected" : "approved";
  return {
    id,
    revision: entries.length,
    decisionId: requested.record.decisionId,
    sessionId: requested.record.sessionId,
    askedBy: requested.record.actor,
    agentId: requested.content?.agentId,
    customerId: requested.content?.customerId,
    fingerprint: "",
    status: settled ? ifSettled : "pending",
    createdAt,
    expiresAt: createdAt + APPROVAL_LIFETIME,
    answers: await answersIn(services, accountId, answered),
    ...(settled && {
      resolvedBy: settled.record.actor,
      resolvedAt: timeOf(settled),
      note: detailOf(settled, "note"),
    }),
    ...(reported && { reportedIn: detailOf(reported, "host") ?? "the agent's host" }),
    ...(claimed && { claimedAt: timeOf(claimed) }),
    ...(ran && { ranAt: timeOf(ran) }),
  };
}

/** Oldest first. */
async function entriesOf(source: AccountHistory, id: string, createdAt: number): Promise<ActivityEntry[]> {
  const run = await runOf(source, { from: createdAt - CLOCK_SKEW, to: createdAt + APPROVAL_LIFETIME });
  const isItsOwn = [isOfKind("approval"), hasInRecord("subjectId", id)];
  const first = await findRow(source, { ...run, matching: isItsOwn });
  if (!first?.aboutDecisionId) return [];

  const entries: ActivityEntry[] = [];
  const matching = [has("aboutDecisionId", first.aboutDecisionId), ...isItsOwn];
  for await (const rows of pagesOf(source, { start: first.seq, matching })) {
    entries.push(...rows.map(parseEntry).flatMap((entry) => (isDecision(entry) ? [] : entry)));
  }
  return entries;
}

async function answersIn(
  services: Services,
  accountId: string,
  entries: readonly ActivityEntry[],
): Promise<ApprovalAnswer[]> {
  const actors = entries.map(({ record }) => record.actor);
  const personIds = entries.flatMap(({ record }) => record.personId ?? []);
  const [nameOf, people] = await Promise.all([
    actorNames(services, accountId, actors),
    peopleOf(services, accountId, personIds),
  ]);
  return entries.map((entry) => {
    const { actor, personId = "", name } = entry.record;
    const at = timeOf(entry);
    const person = people.get(personId);
    const isInPerson = person && !actor.startsWith("key_");
    return {
      by: isInPerson ? { id: personId, name: person.name } : { id: actor, name: nameOf(actor, at) ?? actor },
      person: person && { id: personId, email: person.email },
      afterReset: entry.content?.details?.afterReset === true || undefined,
      approve: name !== "approval.rejected",
      note: detailOf(entry, "note"),
      at,
    };
  });
}

function timeOf({ record }: ActivityEntry): number {
  return Date.parse(record.at);
}

function detailOf({ content }: ActivityEntry, name: string): string | undefined {
  return stringIn(content?.details ?? {}, name);
}
