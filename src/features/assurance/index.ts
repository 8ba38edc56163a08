import type { Feature } from "../../http/feature.ts";
import { HISTORY_GREW } from "../../platform/work.ts";
import { withdrawBadgeAgain } from "./after-restore.ts";
import { assess } from "./posture/assess.ts";
import { badgeRoutes } from "./posture/badge.ts";
import { postureRoutes } from "./posture/routes.ts";
import { assessAfter, assessIfDue, markDue, POSTURE_DUE, queueDueAssessments } from "./posture/triggers.ts";
import { reportRoutes } from "./reports/routes.ts";
import { getBenchmark } from "./scans/benchmark.ts";
import { chaosRoutes } from "./scans/chaos/routes.ts";
import { diffScans } from "./scans/compare.ts";
import { driftRoutes } from "./scans/drift.ts";
import { ciGate } from "./scans/gate/route.ts";
import { scanRoutes } from "./scans/routes.ts";
import { consumeScans, requeueStrandedScans } from "./scans/run/advance.ts";
import { startScheduledScans } from "./scans/run/scheduled.ts";
import { SCAN_QUEUE_NAME } from "./scans/run/start.ts";
import { scheduleRoutes } from "./scans/schedules.ts";
import { getThreatModel } from "./threat-model/route.ts";

export { STYLE_SOURCE as REPORT_STYLE_SOURCE } from "./reports/html/page.ts";
export { earliestScanDueAt } from "./scans/run/advance.ts";
export { intervalHoursField, scanSchedulesOf, scheduleSchema, setScanSchedule } from "./scans/schedules.ts";
export { targetField } from "./scans/target.ts";

export const assurance: Feature = {
  name: "Assurance",
  routes: [
    ...scanRoutes,
    diffScans,
    ...driftRoutes,
    ...scheduleRoutes,
    ciGate,
    getBenchmark,
    ...chaosRoutes,
    ...postureRoutes,
    getThreatModel,
    ...badgeRoutes,
    ...reportRoutes,
  ],
  queues: { [SCAN_QUEUE_NAME]: consumeScans },
  work: {
    [HISTORY_GREW]: assessIfDue,
    [POSTURE_DUE]: async (services, { accountId }) => void (await assess(services, accountId)),
  },
  cronJobs: { requeueStrandedScans, startScheduledScans, queueDueAssessments },
  onHistory: markDue,
  onEvents: assessAfter,
  onUndone: withdrawBadgeAgain,
};
