import { and, eq, lte, type SQL, sql } from "drizzle-orm";
import { isBudgetSpent } from "../../../background/budget.ts";
import { inInsertableParts, runBatch } from "../../../db/database.ts";
import { events } from "../../../db/schema/events.ts";
import {
  type Playbook,
  type PlaybookRun,
  playbooks,
  playbookRuns as runs,
  type Step,
  type StepResult,
} from "../../../db/schema/incidents.ts";
import type { Services } from "../../../db/services.ts";
import type { EventKind } from "../../../events/catalog.ts";
import type { StoredEvent } from "../../../events/event.ts";
import { SECOND } from "../../../platform/clock.ts";
import { ApiError } from "../../../platform/errors.ts";
import { newId } from "../../../platform/ids.ts";
import { logFault } from "../../../platform/log.ts";
import { factsOf } from "../event-facts.ts";
import { STEPS, type StepContext } from "./steps.ts";

/** With a cron job every minute, a run that a crash cut short goes on within 90 seconds. */
const LEASE = 30 * SECOND;

/** After this many, a step's fault is final and the run goes on to its next step. */
const MAX_ATTEMPTS = 5;

const RUNS_AT_ONCE = 20;
const ACCOUNTS_AT_ONCE = 100;

/** For each trigger whose attack can grow, the event of an agent that joins it. */
const LATECOMERS_OF: Partial<Record<EventKind, EventKind>> = {
  "attack.campaign_detected": "attack.campaign_joined",
  "zero_day.discovered": "zero_day.joined",
};

export const RUNS_WAITING = "playbook_runs.waiting";

/** Runs each playbook once for each event that triggers it, however often the event is delivered. */
export async function runPlaybooks(
  services: Services,
  accountId: string,
  raised: readonly StoredEvent[],
): Promise<void> {
  const { db } = services;
  const enabled = await db
    .select()
    .from(playbooks)
    .where(and(eq(playbooks.accountId, accountId), eq(playbooks.enabled, true)))
    .orderBy(playbooks.id);
  const due = raised.flatMap((event) =>
    enabled.flatMap((playbook) => {
      const steps = stepsFor(playbook, event);
      return steps.length > 0 ? newRun({ ...playbook, steps }, event) : [];
    }),
  );
  if (due.length === 0) return;

  const inserts = inInsertableParts(due, runs).map((part) =>
    db.insert(runs).values(part).onConflictDoNothing(),
  );
  await runBatch(db, inserts);
  await continueRuns(services, { accountId });
}

/** Queues a message for each account with runs that a crash or a lost message left unfinished. */
export async function resumeStrandedRuns(services: Services): Promise<void> {
  const waiting = await services.db
    .selectDistinct({ accountId: runs.accountId })
    .from(runs)
    .where(isUnleased())
    .limit(ACCOUNTS_AT_ONCE);
  for (const { accountId } of waiting) await queueRuns(services, accountId);
}

/** Executes some of an account's unleased runs, oldest first, and queues the rest. */
export async function continueRuns(services: Services, { accountId }: { accountId: string }): Promise<void> {
  const { db } = services;
  const waiting = await db
    .select({ id: runs.id, event: events })
    .from(runs)
    .innerJoin(events, eq(events.id, runs.eventId))
    .where(and(eq(runs.accountId, accountId), isUnleased()))
    .orderBy(sql`${runs}.rowid`)
    .limit(RUNS_AT_ONCE);
  for (const { id, event } of waiting) {
    if (isBudgetSpent(services)) return queueRuns(services, accountId);
    const [run] = await db
      .update(runs)
      .set({ attempts: sql`${runs.attempts} + 1`, leasedUntil: Date.now() + LEASE })
      .where(and(eq(runs.id, id), isUnleased()))
      .returning();
    if (run) await execute(services, run, event as StoredEvent);
  }
  if (waiting.length === RUNS_AT_ONCE) await queueRuns(services, accountId);
}

async function queueRuns({ env }: Services, accountId: string): Promise<void> {
  await env.WORK_QUEUE.send({ topic: RUNS_WAITING, accountId });
}

/** None if the event does not trigger the playbook. */
function stepsFor({ id, trigger, steps, createdAt }: Playbook, event: StoredEvent): Step[] {
  // An attack is contained only if its later agents are stopped too. The other steps were taken already.
  const isLatecomer = LATECOMERS_OF[trigger] === event.kind;
  if ((trigger !== event.kind && !isLatecomer) || createdAt > event.at) return [];
  // An event lists the playbooks that led to it. The list only grows and none runs twice, so every chain ends.
  if (factsOf(event).playbookIds.includes(id)) return [];
  return isLatecomer ? steps.filter(({ type }) => type === "stop_agent") : steps;
}

/** A run without a lease. */
function newRun(playbook: Playbook, event: StoredEvent): typeof runs.$inferInsert {
  const now = Date.now();
  return {
    id: newId("run"),
    accountId: playbook.accountId,
    playbookId: playbook.id,
    eventId: event.id,
    trigger: event.kind,
    steps: playbook.steps,
    results: [],
    status: "running",
    attempts: 0,
    leasedUntil: now,
    startedAt: now,
  };
}

async function execute(services: Services, run: PlaybookRun, event: StoredEvent): Promise<void> {
  const playbookIds = [...factsOf(event).playbookIds, run.playbookId];
  const results = [...run.results];
  for (const step of run.steps.slice(results.length)) {
    if (isBudgetSpent(services)) return postpone(services, run);
    const actor = `playbook:${run.id}:${results.length + 1}`;
    const result = await executeStep({ services, event, step, actor, playbookIds }, run);
    if (!result) return;

    results.push(result);
    const status = results.some(({ outcome }) => outcome === "failed") ? "failed" : "completed";
    const ending = results.length === run.steps.length && ({ status, finishedAt: Date.now() } as const);
    await services.db
      .update(runs)
      .set({ results, ...ending })
      .where(eq(runs.id, run.id));
  }
}

/** Releases the lease without counting an attempt. */
async function postpone(services: Services, { id, accountId, attempts }: PlaybookRun): Promise<void> {
  await services.db
    .update(runs)
    .set({ attempts: attempts - 1, leasedUntil: Date.now() })
    .where(eq(runs.id, id));
  await queueRuns(services, accountId);
}

/** Undefined after a transient fault. The cron job retries the run when its lease has expired. */
async function executeStep(context: StepContext, run: PlaybookRun): Promise<StepResult | undefined> {
  const { type } = context.step;
  try {
    return { type, ...(await STEPS[type](context)) };
  } catch (fault) {
    if (fault instanceof ApiError && fault.status < 500)
      return { type, outcome: "failed", detail: fault.message };
    logFault("playbook.step_failed", fault, { runId: run.id, step: type, attempts: run.attempts });
    if (run.attempts < MAX_ATTEMPTS) return undefined;
    return { type, outcome: "failed", detail: `The service failed in each of ${MAX_ATTEMPTS} attempts.` };
  }
}

/** Worded so that SQLite picks the partial index. */
function isUnleased(): SQL | undefined {
  return and(sql`${runs.status} = 'running'`, lte(runs.leasedUntil, Date.now()));
}
