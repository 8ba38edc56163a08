import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { SlaMetric } from "../../events/kinds/response.ts";

export type Alert = "none" | "at_risk" | "violated";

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

export type Objective = typeof objectives.$inferSelect;
