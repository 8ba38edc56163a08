import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** What a rate limit counts: the requests of an address, of a key, or of all of an account's keys. */
export type LimitScope = "address" | "key" | "plan";

/** When each key was last refused a decision by each kind of rate limit. */
export const rateRefusals = sqliteTable(
  "rate_refusals",
  {
    accountId: text().notNull(),
    credentialId: text().notNull(),
    scope: text().$type<LimitScope>().notNull(),
    perMinute: integer().notNull(),
    at: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.credentialId, table.scope] })],
);
