export { posture } from "./posture/index.ts";
export { REPORT_STYLE_SOURCE, reports } from "./reports/index.ts";
export {
  intervalHoursField,
  scanSchedulesOf,
  scans,
  scheduleSchema,
  setScanSchedule,
  targetField,
} from "./scans/index.ts";
