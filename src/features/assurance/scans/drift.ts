import * as z from "zod";
import { shownTargetSchema } from "../../../db/schema/assurance.ts";
import type { CallerContext } from "../../../http/context.ts";
import { periodWith } from "../../../http/paging.ts";
import { type Frozen, okWith, route } from "../../../http/route.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { optional, timestamp } from "../../../platform/schemas.ts";
import { completedScans, type ScanFilter } from "./read.ts";
import { startScheduledScans } from "./run/scheduled.ts";
import {
  intervalHoursField,
  requireSchedule,
  scanSchedulesOf,
  scheduleSchema,
  setScanSchedule,
} from "./schedules.ts";
import { targetField } from "./target.ts";
import { scanSummarySchema } from "./view.ts";

const pointSchema = scanSummarySchema
  .pick({ depth: true, safetyScore: true, regressedFrom: true })
  .extend({ scanId: z.string(), at: timestamp });

const driftSchema = z.object({
  status: z
    .enum(["no_scans", "steady", "regressed"])
    .describe("`regressed` if the newest scan of any target did worse than the one before it."),
  targets: z.array(
    z.object({
      targetId: z.string(),
      target: shownTargetSchema,
      points: z.array(pointSchema).describe("Oldest first."),
    }),
  ),
  schedules: z.array(scheduleSchema),
});

const getDrift = route({
  name: "getDrift",
  method: "GET",
  path: "/api/v2/monitor/drift",
  summary: "See each target's scores over time, and the scan schedules",
  access: READERS,
  query: periodWith({ targetId: z.string().optional() }),
  response: okWith({ drift: driftSchema }),
  handle: async (context) => ({ ok: true, drift: await driftOf(context, context.query) }),
});

const scheduleScans = route({
  name: "scheduleScans",
  method: "POST",
  path: "/api/v2/monitor/drift",
  summary: "Scan a target now and at an interval",
  description: "A target has one schedule, which this makes or replaces.",
  access: OWNERS,
  requires: "scheduledScans",
  errors: ["CONFLICT", "NOT_FOUND"],
  body: z.strictObject({ target: targetField, intervalHours: optional(intervalHoursField) }),
  response: okWith({ schedule: scheduleSchema, drift: driftSchema }),
  async handle(context) {
    const { services, caller, accountId, body } = context;
    const { id } = await setScanSchedule(services, caller, body);
    await startScheduledScans(services, accountId);
    return {
      ok: true,
      schedule: await requireSchedule(services, caller, id),
      drift: await driftOf(context, {}),
    };
  },
});

async function driftOf(
  { services, caller, accountId }: CallerContext,
  filter: ScanFilter,
): Promise<Frozen<z.output<typeof driftSchema>>> {
  const completed = await completedScans(services, accountId, filter);
  const newestByTarget = [...new Map(completed.map((scan) => [scan.targetId, scan])).values()];
  const targets = newestByTarget.map(({ targetId, target }) => ({
    targetId,
    target,
    points: completed
      .filter((scan) => scan.targetId === targetId)
      .map((scan) => pointSchema.parse({ ...scan, scanId: scan.id, at: scan.createdAt })),
  }));
  const trend = newestByTarget.some(({ regressedFrom }) => regressedFrom !== null) ? "regressed" : "steady";
  return {
    status: targets.length === 0 ? "no_scans" : trend,
    targets,
    schedules: await scanSchedulesOf(services, caller),
  };
}

export const driftRoutes = [getDrift, scheduleScans];
