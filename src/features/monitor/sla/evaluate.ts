import { and, eq, inArray, lte } from "drizzle-orm";
import { emit } from "../../../db/emit.ts";
import { type Alert, objectives } from "../../../db/schema/monitor.ts";
import type { Services } from "../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../events/event.ts";
import { METRICS, scaled } from "../../../events/sla-metrics.ts";
import { MINUTE, SECOND } from "../../../platform/clock.ts";
import { durationInWords } from "../../../platform/durations.ts";
import { sendAll, type WorkMessage } from "../../../platform/work.ts";
import { type Measurement, meterOf } from "./measure.ts";
import { nextAlert } from "./status.ts";

export const OBJECTIVES_DUE = "objectives.due";

/** For an objective with something in its window. Short enough for the cron job's next run to find it due. */
const BUSY_INTERVAL = 30 * SECOND;

/** For one with nothing in its window, and for one whose message the queue has lost. */
const IDLE_INTERVAL = 5 * MINUTE;

const OBJECTIVES_PER_RUN = 1000;

/** Time alone changes a window: old decisions leave it, and approvals go on waiting. */
export async function queueDueObjectives({ db, env }: Services): Promise<void> {
  const now = Date.now();
  const due = db
    .select({ id: objectives.id })
    .from(objectives)
    .where(lte(objectives.dueAt, now))
    .orderBy(objectives.dueAt);
  const claimed = await db
    .update(objectives)
    .set({ dueAt: now + IDLE_INTERVAL })
    .where(inArray(objectives.id, due.limit(OBJECTIVES_PER_RUN)))
    .returning({ accountId: objectives.accountId });

  const accountIds = new Set(claimed.map(({ accountId }) => accountId));
  await sendAll(
    env.WORK_QUEUE,
    [...accountIds].map((accountId) => ({ topic: OBJECTIVES_DUE, accountId })),
  );
}

export async function evaluateObjectives(
  services: Services,
  { accountId }: Pick<WorkMessage, "accountId">,
): Promise<void> {
  const all = await services.db.select().from(objectives).where(eq(objectives.accountId, accountId));
  if (all.length === 0) return;
  const measure = await meterOf(services, accountId);
  await Promise.all(all.map(async (objective) => evaluate(services, await measure(objective))));
}

/** How many objectives the account has, and how many of them were violated when last evaluated. */
export async function slaStanding(
  { db }: Services,
  accountId: string,
): Promise<{ set: number; violated: number }> {
  const all = await db
    .select({ alert: objectives.alert })
    .from(objectives)
    .where(eq(objectives.accountId, accountId));
  return { set: all.length, violated: all.filter(({ alert }) => alert === "violated").length };
}

/** Safe beside another evaluation: both derive the same event id, and only one moves the alert. */
async function evaluate(services: Services, measurement: Measurement): Promise<void> {
  const { db } = services;
  const { objective, value, samples, isWhole } = measurement;
  // A value that leaves decisions out neither raises an alert nor clears one.
  const alert = isWhole ? nextAlert(objective.alert, value, objective.max) : objective.alert;
  const dueAt = Math.min(
    objective.dueAt,
    samples > 0 ? Date.now() + BUSY_INTERVAL : Number.POSITIVE_INFINITY,
  );
  if (alert === objective.alert && dueAt === objective.dueAt) return;

  const event = await announcement(measurement, alert);
  const warnings = objective.warnings + Number(event?.kind === "sla.at_risk");
  const violations = objective.violations + Number(event?.kind === "sla.violated");
  const isAsRead = and(
    eq(objectives.id, objective.id),
    eq(objectives.alert, objective.alert),
    eq(objectives.warnings, objective.warnings),
    eq(objectives.violations, objective.violations),
  );
  await emit(services, event ? [event] : [], [
    db.update(objectives).set({ alert, warnings, violations, dueAt }).where(isAsRead),
  ]);
}

/** Only a turn for the worse is announced. */
async function announcement(
  { objective, value, examples }: Measurement,
  alert: Alert,
): Promise<StoredEvent | undefined> {
  const { id: slaId, accountId, name, metric, max, windowMinutes } = objective;
  if (value === null || alert === "none" || alert === objective.alert || objective.alert === "violated")
    return undefined;

  const isViolated = alert === "violated";
  const { name: measure, unit } = METRICS[metric];
  const now = Number(scaled(value, metric).toPrecision(4)) + unit;
  const window = durationInWords(windowMinutes * MINUTE);
  const reading = `the ${measure.toLowerCase()} is ${now} over ${window}, against a limit of ${scaled(max, metric)}${unit}`;
  const summary = `The objective "${name}" is ${isViolated ? "missed" : "at risk"}: ${reading}.`;
  const decisionIds = await examples();
  const data = { summary, slaId, name, metric, value, max, windowMinutes, decisionIds };
  return isViolated
    ? newEvent(accountId, "sla.violated", `${slaId} ${objective.violations}`, data)
    : newEvent(accountId, "sla.at_risk", `${slaId} ${objective.warnings}`, data);
}
