import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** What is done for an account before a restore of D1, and after it. */
export const BEFORE_RESTORE = ["saving", "saved"] as const;
export const AFTER_RESTORE = ["restored", "refilling", "erasing"] as const;
export type RecoveryStep = (typeof BEFORE_RESTORE)[number] | (typeof AFTER_RESTORE)[number];

/** In the address of an account that a restore has lost, and whose history has been found. */
export const LOST_ACCOUNT_DOMAIN = "lost.invalid";

/** The change that says how many others a restore has undone, and who is left without a password. */
export const SETTINGS_RESTORED = "settings.restored";

/** The change that says how many entries no store has any more. */
export const HISTORY_INCOMPLETE = "history.incomplete";

/** The change that names an erasure whose encryption key is gone. */
export const ERASURE_NOT_REPEATED = "erasure.not_repeated";

/** How far the background work has followed each account's history. */
export const cursors = sqliteTable(
  "cursors",
  {
    accountId: text().primaryKey(),
    /** How many entries the history has. */
    size: integer().notNull(),
    /** How many of them have been shown to the features. */
    followed: integer().notNull().default(0),
    /** How many of them are known to be in the archive. It may hold more by now. */
    archived: integer().notNull().default(0),
    /** The entries before it were first followed in a database that has been restored, so they raise no events. */
    replayEnd: integer().notNull().default(0),
    /** Null except around a restore. */
    recovery: text().$type<RecoveryStep>(),
    /** How far that step has come, and when it last moved on. */
    recoverySeq: integer().notNull().default(0),
    recoveryAt: integer().notNull().default(0),
  },
  (table) => [
    index("cursors_behind").on(table.accountId).where(sql`followed < size`),
    index("cursors_recovering").on(table.recovery).where(sql`recovery IS NOT NULL`),
  ],
);

export type Cursor = typeof cursors.$inferSelect;
