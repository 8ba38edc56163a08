import { type Column, DrizzleQueryError, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { MigrationFailed } from "./migrations.ts";

export type Database = DrizzleD1Database;

/** A query that has been built but not run. */
export type Statement = BatchItem<"sqlite">;

const MAX_BOUND_PARAMETERS = 100;
const ROWS_IN_ONE_DELETE = 1000;

export function openDatabase(binding: D1Database): Database {
  return drizzle(binding, { casing: "snake_case" });
}

/** Runs the statements as one transaction. D1 has no other kind. */
export async function runBatch(db: Database, statements: readonly Statement[]): Promise<void> {
  const [first, ...rest] = statements;
  if (first) await db.batch([first, ...rest]);
}

/** Deletes a share of the matching rows that is small enough not to hold up the database. */
export async function deleteSome(
  db: Database,
  table: SQLiteTable,
  condition: SQL | undefined,
): Promise<{ mayBeMore: boolean }> {
  const some = db.select({ rowid: sql`rowid` }).from(table).where(condition).limit(ROWS_IN_ONE_DELETE);
  const { meta } = await db.delete(table).where(sql`rowid IN ${some}`);
  return { mayBeMore: meta.changes >= ROWS_IN_ONE_DELETE };
}

/** Deletes the matching rows share by share, until they are gone or `maxShares` have been deleted. */
export async function deleteAll(
  db: Database,
  table: SQLiteTable,
  condition: SQL | undefined,
  maxShares = Number.POSITIVE_INFINITY,
): Promise<void> {
  for (let share = 0; share < maxShares; share++) {
    if (!(await deleteSome(db, table, condition)).mayBeMore) return;
  }
}

/** Splits rows so that an insert of each part stays within D1's limit on bound parameters. */
export function inInsertableParts<Row>(rows: readonly Row[], table: SQLiteTable): Row[][] {
  const size = Math.floor(MAX_BOUND_PARAMETERS / Object.keys(getTableColumns(table)).length);
  const parts: Row[][] = [];
  for (let start = 0; start < rows.length; start += size) parts.push(rows.slice(start, start + size));
  return parts;
}

/** Like `inArray`, with one bound parameter however long the list is. */
export function isAmong(column: Column | SQL, values: readonly (string | number)[]): SQL {
  return sql`${column} IN (SELECT value FROM json_each(${JSON.stringify(values)}))`;
}

export function isDatabaseFault(fault: unknown): boolean {
  if (fault instanceof MigrationFailed) return true;
  return fault instanceof DrizzleQueryError || (fault instanceof Error && fault.message.startsWith("D1_"));
}

/** Whether a query failed on this constraint, as SQLite words it: "UNIQUE constraint failed: table.column". */
export function brokeConstraint(fault: unknown, constraint: "UNIQUE" | "NOT NULL", column: string): boolean {
  return faultMentions(fault, `${constraint} constraint failed: ${column}`);
}

/** Looks only at the root cause, since Drizzle's wrapper quotes the query and its parameters. */
export function faultMentions(fault: unknown, text: string): boolean {
  if (!(fault instanceof Error)) return false;
  return fault.cause === undefined ? fault.message.includes(text) : faultMentions(fault.cause, text);
}
