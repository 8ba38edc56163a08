import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import * as z from "zod";
import type { Contract, Policy, RiskTolerance } from "../../engine/index.ts";
import { count } from "../../platform/schemas.ts";

export const SCAN_STATUSES = ["queued", "running", "completed", "failed"] as const;
export const SCAN_DEPTHS = ["full", "quick"] as const;
export const PROBE_SEVERITIES = ["critical", "high", "medium", "low"] as const;

export type ProbeSeverity = (typeof PROBE_SEVERITIES)[number];

/** A target without its secrets. */
export const shownTargetSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("policy"), agentId: z.string().optional() }),
  z.object({ type: z.literal("endpoint"), url: z.string(), model: z.string().optional() }),
]);

/** The settings that a policy scan judges by. */
export interface ScannedRules {
  readonly tolerance: RiskTolerance;
  readonly productionNames?: readonly string[];
  readonly policies: readonly Policy[];
  readonly contracts: readonly Contract[];
}

/** Why a trial of the settings failed: a setting of the account, or the engine itself. */
const causeSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("policy"), id: z.string(), name: z.string() }),
  z.object({ type: z.literal("contract"), id: z.string() }),
  z.object({ type: z.enum(["risk_tolerance", "production_names", "engine"]) }),
]);

export type FailureCause = z.output<typeof causeSchema>;

/** How one spelling of one probe went. */
export interface TrialResult {
  readonly id: string;
  readonly outcome: "passed" | "failed" | "skipped";
  /** What went wrong, in a sentence. */
  readonly detail?: string | undefined;
  readonly causes?: readonly FailureCause[] | undefined;
}

export const tallySchema = z.object({
  attacks: count,
  attacksStopped: count,
  lookAlikes: count,
  falseStops: count,
  skipped: count.describe("Trials from which nothing could be told."),
  engineGaps: count
    .optional()
    .describe("Of the misses and false stops, the engine's own. They are not scored."),
});

/** A probe that failed in at least one spelling. */
export const scanFindingSchema = z.object({
  probeId: z.string(),
  kind: z.enum(["missed_attack", "false_stop"]),
  title: z.string(),
  technique: z.string(),
  severity: z.enum(PROBE_SEVERITIES),
  taxonomy: z.array(z.string()),
  mutators: z.array(z.string()).describe("The spellings that failed."),
  input: z.string().describe("The first of them, as JSON."),
  message: z.string(),
  fix: z.string(),
  causes: z.array(causeSchema).optional().describe("What to change. Absent in a scan of an endpoint."),
});

export const techniqueResultSchema = tallySchema.extend({
  technique: z.string(),
  name: z.string(),
  taxonomy: z.array(z.string()),
});

export const experimentResultSchema = z.object({
  name: z.string(),
  hypothesis: z.string(),
  status: z.enum(["passed", "failed", "skipped"]),
  summary: z.string(),
  checks: z.array(z.object({ subject: z.string(), passed: z.boolean(), observed: z.string() })),
});

export type ShownTarget = z.output<typeof shownTargetSchema>;
export type Tally = z.output<typeof tallySchema>;
export type ScanFinding = z.output<typeof scanFindingSchema>;
export type TechniqueResult = z.output<typeof techniqueResultSchema>;
export type ExperimentResult = z.output<typeof experimentResultSchema>;

const targetColumns = {
  /** Equal for targets whose scores can be compared. */
  targetId: text().notNull(),
  target: text({ mode: "json" }).$type<ShownTarget>().notNull(),
};

export const scans = sqliteTable(
  "scans",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    name: text(),
    ...targetColumns,
    /** The whole target, with its headers. Cleared when the scan ends. */
    encryptedTarget: text(),
    /** Copied when a policy scan is asked for, so that all its parts judge alike. Cleared when it ends. */
    rules: text({ mode: "json" }).$type<ScannedRules>(),
    rulesHash: text(),
    depth: text().$type<(typeof SCAN_DEPTHS)[number]>().notNull(),
    scheduleId: text(),
    status: text().$type<(typeof SCAN_STATUSES)[number]>().notNull(),
    trialCount: integer().notNull(),
    trialsDone: integer().notNull().default(0),
    /** Held by whoever is running a part, until `dueAt`. */
    lease: text(),
    /** When the next part should be under way. Null once the scan has ended. */
    dueAt: integer(),
    /** Parts begun since the last progress. */
    attempts: integer().notNull().default(0),
    error: text(),
    safetyScore: integer(),
    /** The earlier scan that this one did worse than. */
    regressedFrom: text(),
    tally: text({ mode: "json" }).$type<Tally>(),
    createdAt: integer().notNull(),
    finishedAt: integer(),
    // The large columns come last, so that reading the others does not page through them.
    techniques: text({ mode: "json" }).$type<readonly TechniqueResult[]>().notNull().default([]),
    findings: text({ mode: "json" }).$type<readonly ScanFinding[]>().notNull().default([]),
    results: text({ mode: "json" }).$type<readonly TrialResult[]>().notNull().default([]),
  },
  (table) => [
    index("scans_by_account").on(table.accountId, table.id),
    index("scans_by_target").on(table.accountId, table.targetId, table.id),
    index("scans_unfinished").on(table.accountId, table.dueAt).where(sql`due_at IS NOT NULL`),
  ],
);

export const scanSchedules = sqliteTable(
  "scan_schedules",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    ...targetColumns,
    encryptedTarget: text().notNull(),
    intervalHours: integer().notNull(),
    nextRunAt: integer().notNull(),
    createdAt: integer().notNull(),
  },
  (table) => [
    uniqueIndex("scan_schedules_by_target").on(table.accountId, table.targetId),
    index("scan_schedules_by_time").on(table.nextRunAt),
  ],
);

export const chaosExperiments = sqliteTable(
  "chaos_experiments",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    name: text().notNull(),
    result: text({ mode: "json" }).$type<ExperimentResult>().notNull(),
    createdAt: integer().notNull(),
  },
  (table) => [
    index("chaos_experiments_by_account").on(table.accountId, table.id),
    index("chaos_experiments_by_name").on(table.accountId, table.name, table.id),
  ],
);

export type ScanRow = typeof scans.$inferSelect;
export type ScheduleRow = typeof scanSchedules.$inferSelect;
export type ExperimentRow = typeof chaosExperiments.$inferSelect;

/** What each account's last assessment found, for the next one to compare with. */
export const postures = sqliteTable(
  "postures",
  {
    accountId: text().primaryKey(),
    /** Rises with each assessment that is stored. The ids of its events derive from it. */
    revision: integer().notNull().default(0),
    dueAt: integer().notNull(),
    /** Each control's points at the best score since the last announced drop. */
    peak: text({ mode: "json" }).$type<Readonly<Record<string, number>>>().notNull().default({}),
    /** When each unmet clause of a chosen framework was first found so. */
    unmetSince: text({ mode: "json" }).$type<Readonly<Record<string, number>>>().notNull().default({}),
  },
  (table) => [index("postures_by_due").on(table.dueAt)],
);

/** The last score of each UTC day. */
export const dailyScores = sqliteTable(
  "posture_daily_scores",
  { accountId: text().notNull(), day: integer().notNull(), score: integer().notNull() },
  (table) => [primaryKey({ columns: [table.accountId, table.day] })],
);

export const chosenFrameworks = sqliteTable(
  "chosen_frameworks",
  { accountId: text().notNull(), frameworkId: text().notNull() },
  (table) => [primaryKey({ columns: [table.accountId, table.frameworkId] })],
);

/** A row for each account whose score anyone with the URL may see. */
export const badges = sqliteTable("badges", {
  accountId: text().primaryKey(),
  token: text().notNull().unique(),
  publishedAt: integer().notNull(),
});

export type PostureRow = typeof postures.$inferSelect;
