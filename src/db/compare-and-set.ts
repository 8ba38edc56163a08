import { type SQL, sql } from "drizzle-orm";
import { ApiError } from "../platform/errors.ts";
import { type Database, faultMentions, type Statement } from "./database.ts";

const MAX_ATTEMPTS = 20;
const PRECONDITION_FAILED = "precondition failed";

/** What a write was based on has changed since it was read. */
export class WriteConflict extends Error {}

/**
 * Rolls back its batch with a conflict unless `condition` holds. Put it before the writes, and name the row
 * with `exists` or `db.$count`.
 *
 * A D1 batch cannot branch and SQLite has no RAISE outside triggers, so it fails on a bad JSON path.
 */
export function precondition(db: Database, condition: SQL): Statement {
  const check = sql`json_extract('{}', CASE WHEN ${condition} THEN '$' ELSE ${PRECONDITION_FAILED} END)`;
  return db.select({ checked: sql`1` }).from(sql`(SELECT 1)`).where(check);
}

/** Whether `write` went through. False after a conflict, for work that the winner has done already. */
export async function committed(write: Promise<unknown>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (fault) {
    if (isConflict(fault)) return false;
    throw fault;
  }
}

/** Repeats `attempt`, which reads and then writes, until it meets no conflict. */
export async function retryOnConflict<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
    try {
      return await attempt();
    } catch (fault) {
      if (!isConflict(fault)) throw fault;
    }
  }
  throw new ApiError("UNAVAILABLE", "Too many requests are changing the same thing at once. Try again.");
}

function isConflict(fault: unknown): boolean {
  return fault instanceof WriteConflict || faultMentions(fault, `'${PRECONDITION_FAILED}'`);
}
