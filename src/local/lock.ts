import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";

const SQLITE_BUSY = 5;
/** Time for a server that was just killed to be gone. */
const LOCK_TIMEOUT_MS = 1000;

/** A connection that was garbage-collected would give up its lock. */
const held = new Set<DatabaseSync>();

/**
 * Keeps other servers out of the folder, until the returned function is called or the process ends.
 * SQLite's is the one file lock that Node offers, and the system drops it however the process ends.
 */
export function lockStateDir(stateDir: string): () => void {
  const lock = openDatabase(join(stateDir, "server.lock"));
  try {
    lock.exec(`PRAGMA busy_timeout = ${LOCK_TIMEOUT_MS}; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE`);
  } catch (cause) {
    lock.close();
    if ((cause as { errcode?: number }).errcode !== SQLITE_BUSY) throw cause;
    throw new Error(`Another server is using ${stateDir}. Stop it, or set STATE_DIR to another folder.`);
  }
  held.add(lock);
  return () => {
    if (held.delete(lock)) lock.close();
  };
}

/** Loading the module warns that it is experimental, which a user can do nothing about. */
function openDatabase(path: string): DatabaseSync {
  const { emitWarning } = process;
  process.emitWarning = () => undefined;
  const sqlite = process.getBuiltinModule("node:sqlite");
  process.emitWarning = emitWarning;
  return new sqlite.DatabaseSync(path);
}
