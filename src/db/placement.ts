import type { Env, HistoryBinding } from "../platform/env.ts";
import { newId } from "../platform/ids.ts";

// An account's id says which database holds its history: `acc_…` the main one, `acc_…-2` HISTORY_2.
// So no request looks it up, and adding a database moves nobody.

const MAIN = "DB";
const FURTHER_PREFIX = "HISTORY_";

/** Places the account in one of these databases, at random. */
export function newAccountId(env: Env, bindings: readonly HistoryBinding[]): string {
  const binding = bindings[Math.floor(Math.random() * bindings.length)] ?? MAIN;
  const id = binding === MAIN ? newId("acc") : `${newId("acc")}-${binding.slice(FURTHER_PREFIX.length)}`;
  // An account without its database could answer, but never store, its decisions.
  historyDatabaseOf(env, id);
  return id;
}

export function historyDatabaseOf(env: Env, accountId: string): D1Database {
  const number = /^acc_\w+-(\d+)$/.exec(accountId)?.[1];
  const binding: HistoryBinding = number === undefined ? MAIN : `${FURTHER_PREFIX}${Number(number)}`;
  const database = env[binding];
  if (!database) throw new Error(`wrangler.toml binds no D1 database as ${binding}`);
  return database;
}

/** Every database that is bound, since older accounts stay in one that takes no new ones. */
export function allHistoryDatabases(env: Env): D1Database[] {
  return historyBindingsOf(env).map(([, database]) => database);
}

/** Those databases with their names, the main one first. */
export function historyBindingsOf(env: Env): [string, D1Database][] {
  const further = Object.entries(env).filter(([name]) => /^HISTORY_\d+$/.test(name));
  return [[MAIN, env[MAIN]], ...further];
}
