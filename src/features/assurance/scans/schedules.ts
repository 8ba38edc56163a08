import { and, desc, eq, lt, ne, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { changeSettings } from "../../../db/changes.ts";
import { type ScheduleRow, scanSchedules, shownTargetSchema } from "../../../db/schema/assurance.ts";
import type { Services } from "../../../db/services.ts";
import { type CheckedCaller, madeBy } from "../../../decide/caller.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { Resource } from "../../../http/resource.ts";
import { type Frozen, idParams, okWith, route } from "../../../http/route.ts";
import { isEntitled, type Subscriber } from "../../../plans/entitlements.ts";
import { HOUR, isoTime } from "../../../platform/clock.ts";
import { ApiError } from "../../../platform/errors.ts";
import { derivedId } from "../../../platform/ids.ts";
import { OWNERS } from "../../../platform/roles.ts";
import { timestamp } from "../../../platform/schemas.ts";
import { POLICY_TARGET, storedTarget, type Target } from "./target.ts";

export const MAX_SCHEDULES = 20;
const DEFAULT_INTERVAL_HOURS = 24;

const schedules = new Resource(scanSchedules, { name: "scanSchedule", noun: "scan schedule" });

export const intervalHoursField = z
  .int()
  .min(1)
  .max(366 * 24)
  .describe(`Hours between scans. ${DEFAULT_INTERVAL_HOURS} for a new schedule that names none.`);

export const scheduleSchema = z.object({
  id: z.string(),
  targetId: z.string(),
  target: shownTargetSchema,
  intervalHours: z.int(),
  status: z.enum(["active", "paused"]).describe("`paused` while the plan does not include scheduled scans."),
  nextRunAt: timestamp,
  createdAt: timestamp,
});

export type ScanSchedule = Frozen<z.output<typeof scheduleSchema>>;

export interface ScheduleOrder {
  readonly target?: Target | undefined;
  readonly intervalHours?: number | undefined;
}

/** The legacy subscription keeps its schedule, though it unlocks none of the newer routes. */
export function runsSchedules(subscriber: Subscriber): boolean {
  return isEntitled(subscriber, "scheduledScans") || subscriber.addOns.includes("legacy_redteam");
}

export async function scanSchedulesOf(
  { db }: Services,
  { account }: Pick<CheckedCaller, "account">,
): Promise<ScanSchedule[]> {
  const rows = await db
    .select()
    .from(scanSchedules)
    .where(eq(scanSchedules.accountId, account.id))
    .orderBy(desc(scanSchedules.createdAt));
  return rows.map((row) => presentSchedule(row, account));
}

export async function requireSchedule(
  services: Services,
  { account }: CheckedCaller,
  id: string,
): Promise<ScanSchedule> {
  return presentSchedule(await schedules.get({ services, accountId: account.id }, id), account);
}

/**
 * Makes or replaces the one schedule of a target. A new one is due at once. The route must have checked
 * the entitlement. Throws CONFLICT where the account has too many.
 */
export async function setScanSchedule(
  services: Services,
  caller: CheckedCaller,
  { target = POLICY_TARGET, intervalHours }: ScheduleOrder,
): Promise<ScanSchedule> {
  const { db, settings } = services;
  const accountId = caller.account.id;
  const stored = storedTarget(settings, accountId, target);
  const id = derivedId("sch", stored.targetId);
  const now = Date.now();
  const others = db.$count(
    scanSchedules,
    and(eq(scanSchedules.accountId, accountId), ne(scanSchedules.id, id)),
  );
  const schedule = { id, accountId, ...stored, nextRunAt: now, createdAt: now };

  await changeSettings(services, {
    ...madeBy(caller),
    name: "scan_schedule.set",
    subjectId: id,
    details: { target: stored.target, intervalHours },
    onlyIf: {
      condition: lt(others, MAX_SCHEDULES),
      otherwise: () => new ApiError("CONFLICT", `An account has at most ${MAX_SCHEDULES} scan schedules.`),
    },
    statements: [
      db
        .insert(scanSchedules)
        .values({ ...schedule, intervalHours: intervalHours ?? DEFAULT_INTERVAL_HOURS })
        .onConflictDoUpdate({
          target: scanSchedules.id,
          set: { ...stored, ...(intervalHours !== undefined && withInterval(intervalHours)) },
        }),
    ],
  });
  return requireSchedule(services, caller, id);
}

const oneSchedule = { path: "/api/v2/monitor/drift/{id}", params: idParams, errors: ["NOT_FOUND"] } as const;

const getSchedule = schedules.getRoute(
  { path: oneSchedule.path, summary: "See a scan schedule", field: "schedule", schema: scheduleSchema },
  (row, { caller }) => presentSchedule(row, caller.account),
);

const updateSchedule = editRoute({
  ...oneSchedule,
  name: "updateScanSchedule",
  method: "PATCH",
  summary: "Change the interval of a scan schedule",
  access: OWNERS,
  requires: "scheduledScans",
  body: z.strictObject({ intervalHours: intervalHoursField }),
  response: okWith({ schedule: scheduleSchema }),
  current: ({ services, caller, params }) => requireSchedule(services, caller, params.id),
  async handle({ services, caller, params: { id }, body: { intervalHours } }) {
    await requireSchedule(services, caller, id);
    await changeSettings(services, {
      ...madeBy(caller),
      name: "scan_schedule.set",
      subjectId: id,
      details: { intervalHours },
      statements: [
        services.db.update(scanSchedules).set(withInterval(intervalHours)).where(isSchedule(caller, id)),
      ],
    });
    return { ok: true, schedule: await requireSchedule(services, caller, id) };
  },
});

const deleteSchedule = route({
  ...oneSchedule,
  name: "deleteScanSchedule",
  method: "DELETE",
  summary: "End a scan schedule, and keep its scans",
  access: OWNERS,
  response: okWith({}),
  async handle({ services, caller, params: { id } }) {
    await requireSchedule(services, caller, id);
    await changeSettings(services, {
      ...madeBy(caller),
      name: "scan_schedule.deleted",
      subjectId: id,
      statements: [services.db.delete(scanSchedules).where(isSchedule(caller, id))],
    });
    return { ok: true };
  },
});

export const scheduleRoutes = [getSchedule, updateSchedule, deleteSchedule];

/** A shorter interval brings the next scan forward. A longer one applies after it. */
function withInterval(intervalHours: number): { intervalHours: number; nextRunAt: SQL } {
  return {
    intervalHours,
    nextRunAt: sql`min(${scanSchedules.nextRunAt}, ${Date.now() + intervalHours * HOUR})`,
  };
}

function isSchedule({ account }: CheckedCaller, id: string): SQL | undefined {
  return and(eq(scanSchedules.accountId, account.id), eq(scanSchedules.id, id));
}

function presentSchedule(row: ScheduleRow, subscriber: Subscriber): ScanSchedule {
  const status = runsSchedules(subscriber) ? "active" : "paused";
  const times = { nextRunAt: isoTime(row.nextRunAt), createdAt: isoTime(row.createdAt) };
  return scheduleSchema.parse({ ...row, status, ...times });
}
