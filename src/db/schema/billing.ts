import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A subscription as Stripe last reported it. */
export interface KnownSubscription {
  readonly id: string;
  readonly offerId: string;
  readonly status: string;
  /** For each interval. Absent until the first read by a version that keeps it. */
  readonly cents?: number | undefined;
  readonly periodEndsAt: number;
  /** When a cancellation takes effect. */
  readonly endsAt: number | null;
}

/** The Stripe customer of each account that has begun a checkout. */
export const customers = sqliteTable(
  "billing_customers",
  {
    id: text().primaryKey(),
    /** Null once the account is deleted. The row then stays until all is settled with Stripe. */
    accountId: text().unique(),
    subscriptions: text({ mode: "json" }).$type<readonly KnownSubscription[]>().notNull().default([]),
    /** By offer: when Stripe last ended a subscription to it because it was not paid. */
    lapses: text({ mode: "json" }).$type<Readonly<Record<string, number>>>().notNull().default({}),
    /** Reads of the subscriptions are numbered as they begin, so that a slow one cannot undo a later one. */
    readsBegun: integer().notNull().default(0),
    readApplied: integer().notNull().default(0),
    settleAt: integer().notNull(),
    createdAt: integer().notNull(),
  },
  (table) => [index("billing_customers_by_turn").on(table.settleAt)],
);

/** What was paid for once: a credit pack or an assessment. */
export const purchases = sqliteTable(
  "purchases",
  {
    sessionId: text().primaryKey(),
    accountId: text().notNull(),
    offerId: text().notNull(),
    credits: integer().notNull(),
    cents: integer().notNull(),
    refundedCents: integer().notNull().default(0),
    dispute: text().$type<"open" | "won" | "lost">(),
    createdAt: integer().notNull(),
  },
  (table) => [index("purchases_by_account").on(table.accountId, table.createdAt)],
);

export const PAYMENT_OUTCOMES = ["failed", "paid", "void"] as const;

/** The overage of a month that is over, at one price. It is the customer's, so it outlives the account. */
export const overageCharges = sqliteTable(
  "overage_charges",
  {
    customerId: text().notNull(),
    month: text().notNull(),
    priceCents: integer().notNull(),
    decisions: integer().notNull(),
    invoiceId: text(),
    payment: text({ enum: PAYMENT_OUTCOMES }),
  },
  (table) => [primaryKey({ columns: [table.customerId, table.month, table.priceCents] })],
);

export type Customer = typeof customers.$inferSelect;
export type Purchase = typeof purchases.$inferSelect;
export type OverageCharge = typeof overageCharges.$inferSelect;
