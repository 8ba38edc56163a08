import { and, eq, isNull, lt, lte, type SQL } from "drizzle-orm";
import { pagesInMemory } from "../../background/follow.ts";
import { IS_HISTORY_SOUND } from "../../db/cursor.ts";
import { readPage } from "../../db/history/pages.ts";
import { historyOf } from "../../db/history.ts";
import { accounts } from "../../db/schema/accounts.ts";
import { cursors } from "../../db/schema/cursors.ts";
import { type Collector, collectors } from "../../db/schema/telemetry.ts";
import type { Services } from "../../db/services.ts";
import { isEntitled } from "../../plans/entitlements.ts";
import { MINUTE, SECOND } from "../../platform/clock.ts";
import { logFault } from "../../platform/log.ts";
import { sendAll, type TelemetryMessage } from "../../platform/work.ts";
import { actorNamesIn, peopleOf } from "../accounts/index.ts";
import { describeEntry } from "../evidence/index.ts";
import { endpointOf } from "./endpoint.ts";
import { logRecordOf } from "./log-record.ts";
import { type Outcome, SEND_TIMEOUT, sendRecords } from "./send.ts";

export const TELEMETRY_QUEUE_NAME = "gatehouse-telemetry";

const MAX_RECORDS = 500;
/** Proxies commonly refuse a body above 1 MB. */
const MAX_BATCH_BYTES = 900_000;
const ACCOUNTS_AT_ONCE = 500;

/** An attempt that has no result by then counts as crashed. */
const CLAIM_LIFETIME = 3 * SEND_TIMEOUT;
/** Short enough for entries to arrive within a minute of a collector's return. */
const LONGEST_BACK_OFF = 30 * SECOND;
const LONGEST_REQUESTED_WAIT = 5 * MINUTE;

export async function queueExport(services: Services, accountId: string): Promise<void> {
  await requeueLaggingCollectors(services, eq(collectors.accountId, accountId));
}

/** A fault leaves its claim to run out, and the cron job then queues the account again. */
export async function consumeExports(services: Services, batch: MessageBatch): Promise<void> {
  const messages = batch.messages as readonly Message<TelemetryMessage>[];
  const exports = messages.map(({ body }) =>
    exportBatch(services, body.accountId).catch((fault: unknown) =>
      logFault("telemetry.not_exported", fault, { ...body }),
    ),
  );
  await Promise.all(exports);
}

/** Without a condition it is the cron job, which makes up for lost messages and crashed attempts. */
export async function requeueLaggingCollectors({ db, env }: Services, condition?: SQL): Promise<void> {
  const isDue = and(lt(collectors.nextSeq, cursors.size), lte(collectors.dueAt, Date.now()));
  const lagging = await db
    .select({ accountId: collectors.accountId })
    .from(collectors)
    .innerJoin(cursors, eq(cursors.accountId, collectors.accountId))
    .where(and(isDue, IS_HISTORY_SOUND, condition))
    .orderBy(collectors.dueAt)
    .limit(ACCOUNTS_AT_ONCE);
  await sendAll(env.TELEMETRY_QUEUE, lagging);
}

/** The cursor moves only after the collector has answered, so each entry arrives at least once, in order. */
async function exportBatch(services: Services, accountId: string): Promise<void> {
  const collector = await claim(services, accountId);
  if (!collector) return;
  const { records, seqs } = await pagesInMemory.run(() => nextBatch(services, collector));
  const outcome: Outcome =
    records.length > 0
      ? await sendRecords(services, accountId, endpointOf(services.settings, collector), records)
      : { taken: 0, rejected: 0 };

  if ("error" in outcome) {
    const backOff = Math.min(SECOND * 2 ** collector.failures, LONGEST_BACK_OFF);
    const wait = Math.max(backOff, Math.min(outcome.requestedWait ?? 0, LONGEST_REQUESTED_WAIT));
    const failures = collector.failures + 1;
    await release(services, collector, { failures, lastError: outcome.error, dueAt: Date.now() + wait });
    await services.env.TELEMETRY_QUEUE.send({ accountId }, { delaySeconds: Math.ceil(wait / SECOND) });
    return;
  }
  const lastSeq = seqs[outcome.taken - 1];
  if (lastSeq === undefined) return release(services, collector, { dueAt: Date.now() });
  await release(services, collector, {
    nextSeq: lastSeq + 1,
    failures: 0,
    lastError: null,
    lastSentAt: Date.now(),
    rejectedCount: collector.rejectedCount + outcome.rejected,
    dueAt: Date.now(),
  });
  await queueExport(services, accountId);
}

/** An account that has left its plan keeps its cursor, and goes on from there when it returns. */
async function claim({ db }: Services, accountId: string): Promise<Collector | undefined> {
  const now = Date.now();
  const [[collector], [subscriber]] = await db.batch([
    db
      .update(collectors)
      .set({ dueAt: now + CLAIM_LIFETIME })
      .where(and(eq(collectors.accountId, accountId), lte(collectors.dueAt, now)))
      .returning(),
    db
      .select({ plan: accounts.plan, addOns: accounts.addOns })
      .from(accounts)
      .where(and(eq(accounts.id, accountId), isNull(accounts.deletedAt))),
  ]);
  return subscriber && isEntitled(subscriber, "webhooks") ? collector : undefined;
}

/** Does nothing where the claim has passed to another attempt, or the owner has connected anew. */
async function release({ db }: Services, claimed: Collector, values: Partial<Collector>): Promise<void> {
  const isStillOurs = and(
    eq(collectors.accountId, claimed.accountId),
    eq(collectors.encryptedEndpoint, claimed.encryptedEndpoint),
    eq(collectors.dueAt, claimed.dueAt),
  );
  await db.update(collectors).set(values).where(isStillOurs);
}

async function nextBatch(
  services: Services,
  { accountId, nextSeq }: Collector,
): Promise<{ records: string[]; seqs: number[] }> {
  const { rows } = await readPage(historyOf(services.env, accountId), {
    start: nextSeq,
    order: "oldest first",
    limit: MAX_RECORDS,
  });
  const nameOf = await actorNamesIn(services, accountId, rows);
  const described = rows.map((row) => ({ row, entry: describeEntry(row, nameOf) }));
  const personIds = described.flatMap(({ entry }) => entry.personId ?? []);
  const people = await peopleOf(services, accountId, personIds);
  const records: string[] = [];
  let bytes = 0;
  for (const { row, entry } of described) {
    const record = logRecordOf(row, entry, people.get(entry.personId ?? ""));
    bytes += Buffer.byteLength(record);
    if (bytes > MAX_BATCH_BYTES && records.length > 0) break;
    records.push(record);
  }
  return { records, seqs: rows.map(({ seq }) => seq) };
}
