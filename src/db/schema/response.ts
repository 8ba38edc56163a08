import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Term } from "../../engine/index.ts";
import type { EventKind } from "../../events/catalog.ts";
import type { Priority, SlaMetric } from "../../events/kinds/response.ts";

export const INCIDENT_STATUSES = ["open", "acknowledged", "resolved"] as const;
export const TIMELINE_TYPES = ["opened", "repeated", "updated"] as const;
export const STEP_TYPES = ["open_incident", "escalate", "stop_agent", "tighten_tolerance"] as const;
export const STEP_OUTCOMES = ["done", "skipped", "failed"] as const;
export const RUN_STATUSES = ["running", "completed", "failed"] as const;

export type IncidentStatus = (typeof INCIDENT_STATUSES)[number];
export type Alert = "none" | "at_risk" | "violated";

export interface Step {
  readonly type: (typeof STEP_TYPES)[number];
  readonly priority?: Priority | undefined;
}

export interface StepResult {
  readonly type: Step["type"];
  readonly outcome: (typeof STEP_OUTCOMES)[number];
  readonly detail: string;
  readonly incidentId?: string | undefined;
}

/** How often each term of a contract has been broken. */
export const contractBreaches = sqliteTable(
  "contract_breaches",
  {
    accountId: text().notNull(),
    contractId: text().notNull(),
    term: text().$type<Term>().notNull(),
    count: integer().notNull(),
    lastAt: integer().notNull(),
    lastDecisionId: text().notNull(),
    /** Cleared once a person has dealt with it, so that the next breach is news again. */
    isReported: integer({ mode: "boolean" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.contractId, table.term] })],
);

export const objectives = sqliteTable(
  "sla_objectives",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    name: text().notNull(),
    metric: text().$type<SlaMetric>().notNull(),
    max: real().notNull(),
    windowMinutes: integer().notNull(),
    /** The worst that has been announced and has not cleared since. */
    alert: text().$type<Alert>().notNull(),
    /** How many `sla.at_risk` and `sla.violated` events it has raised. The next one's id derives from these. */
    warnings: integer().notNull(),
    violations: integer().notNull(),
    /** When it is evaluated again if no decision comes first. */
    dueAt: integer().notNull(),
    createdAt: integer().notNull(),
    updatedAt: integer().notNull(),
  },
  (table) => [
    index("sla_objectives_by_account").on(table.accountId, table.id),
    index("sla_objectives_by_due").on(table.dueAt),
  ],
);

/** An account's totals from its start to the end of a minute. Any window is the difference of two rows. */
export const runningTotals = sqliteTable(
  "sla_running_totals",
  {
    accountId: text().notNull(),
    /** Its first instant. A minute without decisions has no row. */
    minute: integer().notNull(),
    decisions: integer().notNull(),
    stops: integer().notNull(),
    /** How many decisions took each number of milliseconds, rounded up to two digits. */
    latencies: text({ mode: "json" }).$type<Record<string, number>>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.minute] }),
    index("sla_running_totals_by_age").on(table.minute),
  ],
);

/** The stops whose latest feedback says that they should have been allowed. */
export const falseStops = sqliteTable(
  "sla_false_stops",
  { accountId: text().notNull(), decisionId: text().notNull(), decidedAt: integer().notNull() },
  (table) => [
    primaryKey({ columns: [table.accountId, table.decisionId] }),
    index("sla_false_stops_by_time").on(table.accountId, table.decidedAt),
    index("sla_false_stops_by_age").on(table.decidedAt),
  ],
);

export const approvalWaits = sqliteTable(
  "sla_approval_waits",
  {
    approvalId: text().primaryKey(),
    accountId: text().notNull(),
    decisionId: text().notNull(),
    requestedAt: integer().notNull(),
    /** When it was answered, or else when it expires. */
    endsAt: integer().notNull(),
  },
  (table) => [
    index("sla_approval_waits_by_end").on(table.accountId, table.endsAt),
    index("sla_approval_waits_by_age").on(table.endsAt),
  ],
);

export const incidents = sqliteTable(
  "incidents",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    title: text().notNull(),
    priority: text().$type<Priority>().notNull(),
    status: text().$type<IncidentStatus>().notNull(),
    /** The kind of event that opened it. Null where a person did. */
    trigger: text().$type<EventKind>(),
    /** The id of what it is about, such as a contract or a campaign. Repeats about that join it. */
    subjectId: text(),
    agentIds: text({ mode: "json" }).$type<string[]>().notNull(),
    decisionIds: text({ mode: "json" }).$type<string[]>().notNull(),
    occurrences: integer().notNull(),
    createdAt: integer().notNull(),
    updatedAt: integer().notNull(),
    lastSeenAt: integer().notNull(),
    acknowledgedAt: integer(),
    resolvedAt: integer(),
  },
  (table) => [
    index("incidents_by_account").on(table.accountId, table.id),
    index("incidents_by_status").on(table.accountId, table.status, table.id),
    uniqueIndex("incidents_unresolved").on(table.accountId, table.subjectId).where(sql`status <> 'resolved'`),
  ],
);

export const incidentTimeline = sqliteTable(
  "incident_timeline",
  {
    /** Derived from the event or the playbook's step behind it, so each of those takes effect once. */
    id: text().primaryKey(),
    accountId: text().notNull(),
    incidentId: text().notNull(),
    at: integer().notNull(),
    type: text().$type<(typeof TIMELINE_TYPES)[number]>().notNull(),
    actor: text().notNull(),
    eventId: text(),
    // What was set, if anything.
    title: text(),
    priority: text().$type<Priority>(),
    status: text().$type<IncidentStatus>(),
    note: text(),
  },
  (table) => [index("incident_timeline_by_incident").on(table.accountId, table.incidentId, table.at)],
);

export const playbooks = sqliteTable(
  "playbooks",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    name: text().notNull(),
    trigger: text().$type<EventKind>().notNull(),
    steps: text({ mode: "json" }).$type<Step[]>().notNull(),
    enabled: integer({ mode: "boolean" }).notNull(),
    createdAt: integer().notNull(),
    updatedAt: integer().notNull(),
  },
  (table) => [index("playbooks_by_account").on(table.accountId, table.id)],
);

export const playbookRuns = sqliteTable(
  "playbook_runs",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    playbookId: text().notNull(),
    eventId: text().notNull(),
    trigger: text().$type<EventKind>().notNull(),
    /** The playbook's steps when the run began. */
    steps: text({ mode: "json" }).$type<Step[]>().notNull(),
    results: text({ mode: "json" }).$type<StepResult[]>().notNull(),
    status: text().$type<(typeof RUN_STATUSES)[number]>().notNull(),
    attempts: integer().notNull(),
    /** Until then, the worker that took the run has it to itself. */
    leasedUntil: integer().notNull(),
    startedAt: integer().notNull(),
    finishedAt: integer(),
  },
  (table) => [
    uniqueIndex("playbook_runs_once").on(table.playbookId, table.eventId),
    index("playbook_runs_by_playbook").on(table.accountId, table.playbookId, table.id),
    index("playbook_runs_unfinished").on(table.leasedUntil).where(sql`status = 'running'`),
  ],
);

export type Objective = typeof objectives.$inferSelect;
export type Incident = typeof incidents.$inferSelect;
export type TimelineEntry = typeof incidentTimeline.$inferSelect;
export type Playbook = typeof playbooks.$inferSelect;
export type PlaybookRun = typeof playbookRuns.$inferSelect;
