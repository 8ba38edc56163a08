import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Policy } from "../../engine/index.ts";

export const policies = sqliteTable(
  "policies",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    name: text().notNull(),
    decision: text().$type<Policy["decision"]>().notNull(),
    when: text().notNull(),
    mode: text().$type<Policy["mode"]>().notNull(),
    createdAt: integer().notNull(),
    updatedAt: integer().notNull(),
  },
  (table) => [index("policies_by_account").on(table.accountId, table.id)],
);
