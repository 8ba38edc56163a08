import type { Wrangler } from "../wrangler.ts";
import { readDeclared } from "./resources.ts";

const BOOKMARK = /^[0-9a-f]{8}(-[0-9a-f]+){3}$/;

/**
 * Takes the main database back to a time or a bookmark of Time Travel. Gives the bookmark that undoes it.
 * The accounts' objects are not taken back.
 */
export async function restore(wrangler: Wrangler, point: string): Promise<string> {
  const [name] = readDeclared().databases;
  const target = [BOOKMARK.test(point) ? "--bookmark" : "--timestamp", point];
  const answer = JSON.parse(await wrangler(["d1", "time-travel", "restore", name, ...target, "--json"]));
  const undo: string = answer.previous_bookmark;
  try {
    await wrangler(["d1", "execute", name, "--remote", "--command", recordRestore(Date.now())]);
  } catch (cause) {
    const state = `The database is restored (${undo} undoes that), but the ledgers do not say so. Run this again.`;
    throw new Error(`${state}\n${cause instanceof Error ? cause.message : cause}`, { cause });
  }
  return undo;
}

/**
 * An object ignores a change of settings whose version it has already seen, and a restore winds versions back.
 * So each account gets a change whose version, the time in milliseconds, is beyond all earlier ones.
 */
function recordRestore(now: number): string {
  return `INSERT INTO changes (account_id, version, id, at, actor, name, subject_id, details)
    SELECT id, ${now}, 'chg_' || lower(hex(randomblob(16))), ${now}, 'admin', 'database.restored', id, '{}'
    FROM accounts WHERE deleted_at IS NULL;
    UPDATE accounts SET version = ${now} WHERE deleted_at IS NULL`;
}
