import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { EventKind } from "../../events/catalog.ts";
import type { Priority } from "../../events/kinds/response.ts";

export const INCIDENT_STATUSES = ["open", "acknowledged", "resolved"] as const;
export const TIMELINE_TYPES = ["opened", "repeated", "updated"] as const;
export const STEP_TYPES = ["open_incident", "escalate", "stop_agent", "tighten_tolerance"] as const;
export const STEP_OUTCOMES = ["done", "skipped", "failed"] as const;
export const RUN_STATUSES = ["running", "completed", "failed"] as const;

export type IncidentStatus = (typeof INCIDENT_STATUSES)[number];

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

export type Incident = typeof incidents.$inferSelect;
export type TimelineEntry = typeof incidentTimeline.$inferSelect;
export type Playbook = typeof playbooks.$inferSelect;
export type PlaybookRun = typeof playbookRuns.$inferSelect;
