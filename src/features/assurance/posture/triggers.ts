import { and, eq, isNull, lte, or, sql } from "drizzle-orm";
import { runBatch } from "../../../db/database.ts";
import type { Entry } from "../../../db/entries.ts";
import { accounts } from "../../../db/schema/accounts.ts";
import { postures } from "../../../db/schema/assurance.ts";
import type { Reaction, Services } from "../../../db/services.ts";
import type { EventKind } from "../../../events/catalog.ts";
import type { StoredEvent } from "../../../events/event.ts";
import { sendAll, type WorkMessage } from "../../../platform/work.ts";
import { assess, RETRY_AFTER } from "./assess.ts";

// When an account is assessed without being asked: after a change of settings, after some events, and daily.

export const POSTURE_DUE = "posture.due";

/** As many as the queue takes in one batch. */
const ACCOUNTS_PER_RUN = 100;

const IRRELEVANT_CHANGE = /^(?:login\.|password\.|answer\.|badge\.|account\.opened)/;

const RELEVANT_EVENTS: readonly EventKind[] = [
  "scan.completed",
  "chaos.failure",
  "sla.violated",
  "incident.created",
  "incident.escalated",
];

/** Makes an assessment due after a change of settings. Decisions alone cause no write. */
export async function markDue(
  { db }: Services,
  accountId: string,
  entries: readonly Entry[],
): Promise<Reaction> {
  const hasChanged = entries.some(
    ({ record }) => record.kind === "change" && !IRRELEVANT_CHANGE.test(record.name),
  );
  if (!hasChanged) return { statements: [], events: [] };
  // The new revision makes an assessment that is under way begin again.
  const mark = db
    .insert(postures)
    .values({ accountId, revision: 1, dueAt: 0 })
    .onConflictDoUpdate({
      target: postures.accountId,
      set: { dueAt: 0, revision: sql`${postures.revision} + 1` },
    });
  return { statements: [mark], events: [] };
}

export async function assessIfDue(services: Services, { accountId }: WorkMessage): Promise<void> {
  const isDue = and(eq(postures.accountId, accountId), lte(postures.dueAt, Date.now()));
  if ((await services.db.$count(postures, isDue)) > 0) await assess(services, accountId);
}

export async function assessAfter(
  services: Services,
  accountId: string,
  events: readonly StoredEvent[],
): Promise<void> {
  if (events.some(({ kind }) => RELEVANT_EVENTS.includes(kind))) await assess(services, accountId);
}

export async function queueDueAssessments({ db, env }: Services): Promise<void> {
  const now = Date.now();
  const due = await db
    .select({ accountId: accounts.id })
    .from(accounts)
    .leftJoin(postures, eq(postures.accountId, accounts.id))
    .where(and(isNull(accounts.deletedAt), or(isNull(postures.dueAt), lte(postures.dueAt, now))))
    .orderBy(postures.dueAt)
    .limit(ACCOUNTS_PER_RUN);
  if (due.length === 0) return;

  const dueAt = now + RETRY_AFTER;
  const claims = due.map(({ accountId }) =>
    db
      .insert(postures)
      .values({ accountId, dueAt })
      .onConflictDoUpdate({ target: postures.accountId, set: { dueAt } }),
  );
  await runBatch(db, claims);
  await sendAll(
    env.WORK_QUEUE,
    due.map(({ accountId }) => ({ topic: POSTURE_DUE, accountId })),
  );
}
