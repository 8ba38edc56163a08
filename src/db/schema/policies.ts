import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ContractMode, ContractTerms, Policy, Term } from "../../engine/index.ts";

export const policies = sqliteTable(
  "policies",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    name: text().notNull(),
    decision: text().$type<Policy["decision"]>().notNull(),
    when: text().notNull(),
    mode: text().$type<Policy["mode"]>().notNull(),
    /** For an allow policy: the rules that it clears. Null for every rule. */
    rules: text({ mode: "json" }).$type<readonly string[]>(),
    /** For a review policy. With both null, any one answer settles its reviews. */
    approvalsRequired: integer(),
    approvers: text({ mode: "json" }).$type<readonly string[]>(),
    createdAt: integer().notNull(),
    updatedAt: integer().notNull(),
  },
  (table) => [index("policies_by_account").on(table.accountId, table.id)],
);

export const contracts = sqliteTable(
  "contracts",
  {
    id: text().primaryKey(),
    accountId: text().notNull(),
    agentId: text().notNull(),
    mode: text().$type<ContractMode>().notNull(),
    terms: text({ mode: "json" }).$type<ContractTerms>().notNull(),
    /** When it was last moved to another agent, for whom its breaches and budgets start afresh. */
    reboundAt: integer(),
    createdAt: integer().notNull(),
    updatedAt: integer().notNull(),
  },
  (table) => [index("contracts_by_account").on(table.accountId, table.id)],
);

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
