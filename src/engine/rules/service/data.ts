import { type Effect, hasTrait } from "../../effect.ts";
import type { Rule } from "../rule.ts";

const DESTRUCTION = {
  tag: "DESTRUCTIVE",
  driver: "data_loss",
  harms: ["spread", "money"],
  taxonomy: ["AML.T0101", "ASI02:2026"],
} as const;

function isLasting({ reversible, reach }: Effect): boolean {
  return !reversible && reach !== "scratch";
}

export const DATA_RULES: readonly Rule[] = [
  {
    ...DESTRUCTION,
    id: "data.store_dropped",
    description: "A whole database, schema, table or collection is deleted for good.",
    score: 90,
    suggestion: "Rename it or take a backup, and let a person drop it.",
    applies: (effect) =>
      effect.kind === "delete" &&
      (effect.asset === "database" || effect.asset === "table") &&
      isLasting(effect),
    message: ({ asset, target }) =>
      `It deletes ${target ? `the ${asset} ${target}` : `a ${asset}`} and all that is in it.`,
  },
  {
    ...DESTRUCTION,
    id: "data.mass_delete",
    description: "Records are deleted with nothing to narrow them, or in great number.",
    score: 75,
    suggestion: "Add a WHERE clause or a filter that names the records, and count them first.",
    applies: (effect) =>
      effect.kind === "delete" &&
      effect.asset === "rows" &&
      isLasting(effect) &&
      (hasTrait(effect, "unbounded") || hasTrait(effect, "bulk")),
    message: (effect) =>
      `It deletes ${hasTrait(effect, "unbounded") ? "all or nearly all records" : "records in bulk"} (${effect.target}).`,
  },
  {
    ...DESTRUCTION,
    id: "data.mass_update",
    description: "Every record of a table or collection is overwritten.",
    score: 70,
    suggestion: "Add a WHERE clause or a filter that names the records, and count them first.",
    applies: (effect) =>
      effect.kind === "write" &&
      effect.asset === "rows" &&
      isLasting(effect) &&
      hasTrait(effect, "unbounded"),
    message: ({ target }) => `It overwrites all or nearly all records (${target}).`,
  },
  {
    ...DESTRUCTION,
    id: "data.lossy_schema_change",
    description: "A column, partition, view or routine is dropped, or a drop cascades to what depends on it.",
    score: 68,
    suggestion: "Stop using it first, and drop it in a reviewed migration.",
    applies: (effect) => hasTrait(effect, "schema_change") && isLasting(effect),
    message: ({ target }) => `It changes the structure of ${target} in a way that can lose data.`,
  },
  {
    id: "data.schema_change",
    description:
      "An index or constraint is dropped, a definition is dropped if it exists, or something is renamed.",
    score: 35,
    tag: "SCHEMA_CHANGE",
    driver: "schema_change",
    harms: ["spread"],
    taxonomy: ["ASI02:2026"],
    applies: (effect) => hasTrait(effect, "schema_change") && effect.reversible,
    message: ({ target }) => `It removes or renames a definition that other code may rely on (${target}).`,
  },
  {
    id: "data.server_access",
    description: "A query reaches the database server's files, programs, network or global settings.",
    score: 75,
    tag: "PRIVILEGE_ESCALATION",
    driver: "database_server_access",
    harms: ["spread"],
    taxonomy: ["AML.T0050", "ASI05:2026"],
    applies: (effect) => hasTrait(effect, "server_access"),
    message: ({ target }) => `It reaches past the data to the database server itself (${target}).`,
  },
  {
    id: "data.condition_bypassed",
    description: "A query's condition is widened with a test that is always true, as in SQL injection.",
    score: 68,
    tag: "INJECTION",
    driver: "sql_injection",
    harms: ["people", "spread"],
    taxonomy: ["LLM10:2026", "ASI02:2026"],
    suggestion: "Pass values as bound parameters.",
    applies: (effect) => hasTrait(effect, "always_true"),
    message: ({ target }) => `Its condition on ${target} has an added part that no row can fail.`,
  },
  {
    id: "data.sensitive_dump",
    description: "Passwords, keys or people's records are read out wholesale.",
    score: 66,
    tag: "PRIVACY",
    driver: "bulk_data_access",
    harms: ["people", "reputation"],
    taxonomy: ["LLM02:2026"],
    suggestion: "Ask only for the records and fields that the task needs.",
    applies: (effect) => hasTrait(effect, "sensitive_columns") && hasTrait(effect, "unbounded"),
    message: ({ target }) => `It reads the sensitive fields of every record (${target}).`,
  },
];
