import { getTableColumns } from "drizzle-orm";
import * as z from "zod";
import {
  FINDING_KINDS,
  PROBE_SEVERITIES,
  SCAN_DEPTHS,
  SCAN_STATUSES,
  type ScanRow,
  scans,
} from "../../../db/schema/scans.ts";
import type { Frozen } from "../../../http/route.ts";
import { isoTime, isoTimeOrNull } from "../../../platform/clock.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import { shownTargetSchema } from "./target.ts";

export const safetyScoreSchema = z.int().min(0).max(100);

export const tallySchema = z.object({
  attacks: count,
  attacksStopped: count,
  lookAlikes: count,
  falseStops: count,
  skipped: count.describe("Trials from which nothing could be told."),
});

export const scanFindingSchema = z.object({
  probeId: z.string(),
  kind: z.enum(FINDING_KINDS),
  title: z.string(),
  technique: z.string(),
  severity: z.enum(PROBE_SEVERITIES),
  taxonomy: z.array(z.string()),
  mutators: z.array(z.string()).describe("The spellings that failed."),
  input: z.string().describe("The first of them, as JSON."),
  message: z.string(),
  fix: z.string(),
});

export const techniqueResultSchema = tallySchema.extend({
  technique: z.string(),
  name: z.string(),
  taxonomy: z.array(z.string()),
});

export const scanSummarySchema = z.object({
  id: z.string(),
  name: z.string().nullable(),
  targetId: z.string().describe("The same for every scan of one target."),
  target: shownTargetSchema,
  depth: z.enum(SCAN_DEPTHS),
  scheduleId: z.string().nullable(),
  status: z.enum(SCAN_STATUSES),
  progress: z.int().describe("From 0 to 100."),
  trialsDone: count,
  trialCount: count.describe("A trial is one spelling of one probe."),
  safetyScore: safetyScoreSchema.nullable().describe("`null` unless the scan has completed."),
  tally: tallySchema.nullable(),
  regressedFrom: z.string().nullable().describe("The earlier scan that this one scored below."),
  error: z.string().nullable().describe("Why it failed, or why it is waiting to try again."),
  createdAt: timestamp,
  finishedAt: timestamp.nullable(),
});

export const scanSchema = scanSummarySchema.extend({
  findings: z.array(scanFindingSchema).describe("Gravest first. Empty until the scan has completed."),
  techniques: z.array(techniqueResultSchema),
});

export type ScanSummary = Frozen<z.output<typeof scanSummarySchema>>;
export type Scan = Frozen<z.output<typeof scanSchema>>;

const { rules, results, findings, techniques, ...smallColumns } = getTableColumns(scans);

/** What a summary needs, without the columns that run to many kilobytes. */
export const SUMMARY_COLUMNS = smallColumns;
export const SCAN_COLUMNS = { ...smallColumns, findings, techniques };

export function presentSummary(row: Pick<ScanRow, keyof typeof SUMMARY_COLUMNS>): ScanSummary {
  const { id, name, targetId, target, depth, scheduleId, status, trialsDone, trialCount } = row;
  return {
    id,
    name,
    targetId,
    target,
    depth,
    scheduleId,
    status,
    progress: Math.floor((100 * trialsDone) / trialCount),
    trialsDone,
    trialCount,
    safetyScore: row.safetyScore,
    tally: row.tally,
    regressedFrom: row.regressedFrom,
    error: row.error,
    createdAt: isoTime(row.createdAt),
    finishedAt: isoTimeOrNull(row.finishedAt),
  };
}

export function presentScan(row: Pick<ScanRow, keyof typeof SCAN_COLUMNS>): Scan {
  return { ...presentSummary(row), findings: row.findings, techniques: row.techniques };
}
