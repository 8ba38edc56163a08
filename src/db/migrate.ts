// `wrangler deploy` applies no D1 migrations, so the Worker carries them and applies them itself.
import migrationsText from "../../dist/migrations.txt";
import type { Env } from "../platform/env.ts";
import { logFault } from "../platform/log.ts";
import { applyMigrations, type Migration } from "./migrations.ts";
import { allHistoryDatabases } from "./placement.ts";

// A flag and not a shared promise, which would never settle if the request that began it were cancelled.
let isMigrated = false;

/** Costs a query only until it has succeeded once in this isolate. */
export async function ensureMigrated(env: Env): Promise<void> {
  if (!isMigrated) await migrateDatabases(env);
}

/** Only the main database must succeed: while another is down, its history waits in the accounts' objects. */
export async function migrateDatabases(env: Env): Promise<void> {
  const migrations: Migration[] = JSON.parse(migrationsText);
  await applyMigrations(env.DB, migrations);
  for (const database of allHistoryDatabases(env).filter((each) => each !== env.DB)) {
    await applyMigrations(database, migrations).catch((fault: unknown) =>
      logFault("migration.failed", fault),
    );
  }
  isMigrated = true;
}
