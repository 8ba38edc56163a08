import { isKnown, MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { runQuery } from "../queries.ts";
import type { Script } from "./script.ts";

const CONNECTS = /connect$|Database(?:Sync)?$|create_engine$/;
const IS_SQLITE = /sqlite|^DatabaseSync$/i;
const IN_MEMORY = /^(?:sqlite:\/{2,3})?:memory:$|^sqlite:\/\/$/;

/** Where a script's queries go: into memory, to one SQLite file, or to somewhere that it does not show. */
export type Database = "memory" | { readonly path: string } | undefined;

export function databaseOf({ calls }: Script, code: string): Database {
  if (/attach/i.test(code)) return undefined;
  const connections = calls.filter(({ name }) => CONNECTS.test(name));
  // A framework is given its database among its settings.
  const isConfigured = calls.some(
    ({ name, values }) => name.endsWith(".configure") && values.includes(":memory:"),
  );
  if (
    connections.every(({ values }) => IN_MEMORY.test(values[0] ?? "")) &&
    (connections.length > 0 || isConfigured)
  )
    return "memory";
  const paths = new Set(connections.map(({ values }) => values[0] ?? MARK.unknown));
  const [path] = paths;
  const isOneFile = paths.size === 1 && connections.every(({ name }) => IS_SQLITE.test(name));
  return isOneFile && path !== undefined ? { path } : undefined;
}

/** A database in memory is gone when the script ends. In an existing script, SQLite's file is judged as its client's is. */
export function runScriptQuery(call: Call, database: Database, sql: string): void {
  if (database === "memory") return;
  const { sources } = call.shell;
  if (database === undefined || !sources.isInFile) runQuery(call, "sql", sql);
  else if (isKnown(database.path.charAt(0))) call.run(["sqlite3", database.path, sql], {}, "");
  else sources.gaps++;
}
