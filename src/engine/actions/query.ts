import { type Effect, survivesGuess } from "../effect.ts";
import { readSql } from "./sql/index.ts";
import { looksLikeSql } from "./sql/shape.ts";
import { readStoreCommand, type Store, storeOf } from "./stores/index.ts";

/** Text that is meant for a database. Unless it is plainly in another language, it must be sound SQL. */
export function readQuery(text: string, expected?: Store): Effect[] {
  const store = storeOf(text) ?? expected;
  if (!store) return readSql(text);
  // An opening in another language must not hide the SQL that follows it.
  const sql = looksLikeSql(text) ? readSql(text).filter(survivesGuess) : [];
  return [...readStoreCommand(store, text), ...sql];
}

/** Text that may be a query, and may as well be a search phrase, which has no effect. */
export function readPossibleQuery(text: string): Effect[] {
  return storeOf(text) || looksLikeSql(text) ? readQuery(text) : [];
}
