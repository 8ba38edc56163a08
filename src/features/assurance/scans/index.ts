import type { Feature } from "../../../http/feature.ts";
import { getBenchmark } from "./benchmark.ts";
import { chaosRoutes } from "./chaos/routes.ts";
import { diffScans } from "./diff.ts";
import { driftRoutes } from "./drift/routes.ts";
import { startScheduledScans } from "./drift/run-due.ts";
import { ciGate } from "./gate/route.ts";
import { scanRoutes } from "./routes.ts";
import { consumeScans, requeueStrandedScans } from "./run/advance.ts";
import { SCAN_QUEUE_NAME } from "./run/start.ts";

export { type ChaosExperiment, latestChaosResults } from "./chaos/store.ts";
export {
  intervalHoursField,
  scanSchedulesOf,
  scheduleSchema,
  setScanSchedule,
} from "./drift/schedules.ts";
export { completedScan, latestCompletedScan, scoresOverTime } from "./read.ts";
export { settingsChangedSinceScan } from "./staleness.ts";
export { describeTarget, targetField } from "./target.ts";
export { type Scan, type ScanSummary, scanSchema, scanSummarySchema } from "./view.ts";

export const scans: Feature = {
  name: "Scans",
  routes: [...scanRoutes, diffScans, ...driftRoutes, ciGate, getBenchmark, ...chaosRoutes],
  queues: { [SCAN_QUEUE_NAME]: consumeScans },
  cronJobs: { requeueStrandedScans, startScheduledScans },
};
