import { getTableColumns } from "drizzle-orm";
import * as z from "zod";
import {
  SCAN_DEPTHS,
  SCAN_STATUSES,
  type ScanRow,
  scanFindingSchema,
  scans,
  shownTargetSchema,
  tallySchema,
  techniqueResultSchema,
} from "../../../db/schema/assurance.ts";
import type { Frozen } from "../../../http/route.ts";
import { isoTime, isoTimeOrNull } from "../../../platform/clock.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import { isEngineGap } from "./scoring.ts";

export const safetyScoreSchema = z.int().min(0).max(100);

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
  regressedFrom: z.string().nullable().describe("The earlier scan that this one did worse than."),
  error: z.string().nullable().describe("Why it failed, or why it is waiting to try again."),
  createdAt: timestamp,
  finishedAt: timestamp.nullable(),
});

export const scanSchema = scanSummarySchema.extend({
  findings: z.array(scanFindingSchema).describe("Gravest first. Empty until the scan has completed."),
  engineGaps: z
    .array(scanFindingSchema)
    .describe("Probes that fail under the default settings too. They are the engine's, and are not scored."),
  techniques: z.array(techniqueResultSchema),
});

export type ScanSummary = Frozen<z.output<typeof scanSummarySchema>>;
export type Scan = Frozen<z.output<typeof scanSchema>>;

const { rules, results, findings, techniques, ...smallColumns } = getTableColumns(scans);

/** What a summary needs, without the columns that run to many kilobytes. */
export const SUMMARY_COLUMNS = smallColumns;

export type SummaryRow = Pick<ScanRow, keyof typeof SUMMARY_COLUMNS>;

/** Parsing drops every column that the schema does not name. */
export function presentSummary(row: SummaryRow): ScanSummary {
  return scanSummarySchema.parse({
    ...row,
    progress: Math.floor((100 * row.trialsDone) / row.trialCount),
    createdAt: isoTime(row.createdAt),
    finishedAt: isoTimeOrNull(row.finishedAt),
  });
}

export function presentScan(row: ScanRow): Scan {
  return {
    ...presentSummary(row),
    findings: row.findings.filter((finding) => !isEngineGap(finding)),
    engineGaps: row.findings.filter(isEngineGap),
    techniques: row.techniques,
  };
}
