import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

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
