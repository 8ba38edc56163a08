import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { EventKind } from "../../events/catalog.ts";

export const DELIVERY_STATUSES = ["pending", "retrying", "delivered", "dead-lettered"] as const;

export interface Attempt {
  readonly at: number;
  readonly durationMs: number;
  /** Null if no reply came. */
  readonly statusCode: number | null;
  /** Null if it succeeded. */
  readonly error: string | null;
}

/** Where an account's events go: its webhooks, and its one Slack channel. */
export const receivers = sqliteTable(
  "receivers",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    type: text().$type<"webhook" | "slack">().notNull(),
    encryptedUrl: text().notNull(),
    encryptedSecret: text(),
    events: text({ mode: "json" }).$type<readonly EventKind[]>().notNull(),
    active: integer({ mode: "boolean" }).notNull().default(true),
    /** Where the owner reached this deployment. A queue consumer has no request to build links from. */
    origin: text().notNull(),
    /** Counted here, since old deliveries are removed. */
    deliveryCount: integer().notNull().default(0),
    failureCount: integer().notNull().default(0),
    createdAt: integer().notNull(),
    /** When Slack was last connected. Null for a webhook, and where an earlier release connected it. */
    connectedAt: integer(),
  },
  (table) => [index("receivers_by_account").on(table.accountId)],
);

/** One event on its way to one receiver. The row is the truth; queue messages only point at it. */
export const deliveries = sqliteTable(
  "deliveries",
  {
    /** Begins with the event's time, and derives from the event and the receiver. */
    id: text().primaryKey(),
    accountId: text().notNull(),
    receiverId: text().notNull(),
    kind: text().$type<EventKind>().notNull(),
    data: text({ mode: "json" }).$type<Readonly<Record<string, unknown>>>().notNull(),
    /** When the event happened. */
    at: integer().notNull(),
    status: text({ enum: DELIVERY_STATUSES }).notNull(),
    attempts: text({ mode: "json" }).$type<readonly Attempt[]>().notNull(),
    attemptsLeft: integer().notNull(),
    /** Rises with each claim. A message names the turn that it is for, so a repeat of it claims nothing. */
    turn: integer().notNull(),
    /** When its next step should have happened. Null once it is settled, and while its receiver is paused. */
    dueAt: integer(),
  },
  (table) => [
    index("deliveries_by_receiver").on(table.accountId, table.receiverId, table.id),
    index("deliveries_dead").on(table.accountId, table.id).where(sql`status = 'dead-lettered'`),
    index("deliveries_due").on(table.dueAt).where(sql`due_at IS NOT NULL`),
  ],
);

export type Receiver = typeof receivers.$inferSelect;
export type Delivery = typeof deliveries.$inferSelect;
