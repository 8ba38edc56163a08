import { and, desc, lt, type SQL } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import * as z from "zod";
import type { Database } from "../db/database.ts";
import type { Period } from "../db/history.ts";
import { endInstant, instant } from "../platform/schemas.ts";

const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 200;

const cursorError = "must be the nextCursor of an earlier page";

/** For lists that are ordered by id, newest first. */
export const pageQuery = {
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .overwrite((limit) => Math.min(limit, MAX_LIMIT))
    .default(DEFAULT_LIMIT)
    .describe(`How many to return. More than ${MAX_LIMIT} counts as ${MAX_LIMIT}.`),
  cursor: z
    .string()
    .regex(/^[a-z]+_[0-9a-f]+$/, cursorError)
    .optional()
    .describe("The `nextCursor` of the page before."),
};

/** In place of `pageQuery.cursor`, for lists that are ordered by a number. */
export const numericCursor = z
  .string()
  .regex(/^\d{1,15}$/, cursorError)
  .transform(Number)
  .optional()
  .describe("The `nextCursor` of the page before.");

export const periodQuery = { from: instant.optional(), to: endInstant.optional() };

/** A query that takes `from` and `to` besides these fields. */
export function periodWith<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<z.core.util.Writeable<typeof periodQuery & Shape>> {
  const isInOrder = ({ from = -Infinity, to = Infinity }: Period): boolean => from <= to;
  return z
    .object({ ...periodQuery, ...shape })
    .refine((query) => isInOrder(query as Period), { path: ["to"], error: "must not be before from" });
}

export const pageFields = { nextCursor: z.string().nullable() };

export interface Page<Item> {
  readonly items: Item[];
  readonly nextCursor: string | null;
}

export interface PageQuery {
  readonly limit: number;
  readonly cursor?: string | undefined;
}

/** A page of the rows that meet `condition`, which must name the account. Ids are in the order of time. */
export async function newestRows<
  Table extends SQLiteTable & { id: SQLiteColumn; $inferSelect: { id: string } },
>(
  db: Database,
  table: Table,
  condition: SQL | undefined,
  { limit, cursor }: PageQuery,
): Promise<Page<Table["$inferSelect"]>> {
  const rows = await db
    .select()
    .from<SQLiteTable>(table)
    .where(and(condition, cursor ? lt(table.id, cursor) : undefined))
    .orderBy(desc(table.id))
    .limit(limit + 1);
  return pageOf(rows as Table["$inferSelect"][], limit, ({ id }) => id);
}

/** Fetch `limit + 1` rows: the extra one only shows that there is another page. */
export function pageOf<Row>(
  rows: readonly Row[],
  limit: number,
  cursorOf: (row: Row) => string | number,
): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, nextCursor: rows.length > limit && last ? String(cursorOf(last)) : null };
}
