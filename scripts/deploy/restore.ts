import { setTimeout as sleep } from "node:timers/promises";
import {
  ERASURE_NOT_REPEATED,
  HISTORY_INCOMPLETE,
  LOST_ACCOUNT_DOMAIN,
  type RecoveryStep,
  SETTINGS_RESTORED,
} from "../../src/db/schema/cursors.ts";
import { HOUR, MINUTE, SECOND } from "../../src/platform/clock.ts";
import { counted } from "../../src/platform/wording.ts";
import type { Wrangler } from "../wrangler.ts";
import { applyMigrations, query, readDeclared } from "./resources.ts";

const BOOKMARK = /^[0-9a-f]{8}(-[0-9a-f]+){3}$/;
const POLL_INTERVAL = 5 * SECOND;
/** Without any progress. The Worker's cron job comes once a minute. */
const PATIENCE = 10 * MINUTE;

/** A request may realign its account before the repair begins, and a repair that was cut off is run again. */
const RESTORE_NOTICED_WITHIN = HOUR;

export interface RestoreOptions {
  /** By default, the main one. */
  readonly database?: string | undefined;
  /** Whether the entries that only D1 holds are copied to R2 first. */
  readonly save: boolean;
  report(line: string): void;
  /** Resolves when it is time to look again at what the Worker has done. */
  pause?(): Promise<void>;
}

/**
 * Takes a database back to a time or a bookmark of Time Travel, and has the Worker bring it into line with the
 * accounts' objects and the archive. It speaks to the Worker through D1, so it needs no address or token.
 */
export async function restore(wrangler: Wrangler, point: string, options: RestoreOptions): Promise<void> {
  const { databases } = readDeclared();
  const { database = databases[0], report } = options;
  if (!databases.includes(database)) throw new Error(`--database must be one of ${databases.join(", ")}.`);
  const target = [BOOKMARK.test(point) ? "--bookmark" : "--timestamp", point];
  // A time that Time Travel cannot reach is refused before anything is done.
  if (!BOOKMARK.test(point)) await wrangler(["d1", "time-travel", "info", database, ...target]);

  if (options.save) {
    report("Copying the entries that only D1 holds to R2…");
    await explaining(
      "Nothing is restored. If D1 cannot answer, add --no-save: the entries since that time then lose their text.",
      save(wrangler, options),
    );
  }
  const answer = JSON.parse(await wrangler(["d1", "time-travel", "restore", database, ...target, "--json"]));
  report(`Restored. To undo it: npm run restore -- --database ${database} ${answer.previous_bookmark}`);
  await explaining("To finish it: npm run restore -- --repair", repair(wrangler, options));
}

/** Also for a database that was restored some other way. It is safe to repeat. */
export async function repair(wrangler: Wrangler, options: RestoreOptions): Promise<void> {
  const declared = readDeclared();
  const [main] = declared.databases;
  const startedAt = Date.now();
  options.report("Repairing the ledgers…");
  await applyMigrations(wrangler, declared);
  await mark(wrangler, "restored", "true");
  await waitWhile(wrangler, "recovery IS NOT NULL", options);

  const lost = await query<{ email: string }>(
    wrangler,
    main,
    `SELECT email FROM accounts WHERE email LIKE '%@${LOST_ACCOUNT_DOMAIN}'`,
  );
  for (const { email } of lost) options.report(`An account was opened since that time. It is now ${email}.`);
  await reportSettings(wrangler, startedAt - RESTORE_NOTICED_WITHIN, options);
  const faults = await query<{ account_id: string; name: string; subject_id: string; details: string }>(
    wrangler,
    main,
    `SELECT * FROM changes WHERE name IN ('${HISTORY_INCOMPLETE}', '${ERASURE_NOT_REPEATED}') AND at >= ${startedAt}`,
  );
  for (const { account_id, name, subject_id, details } of faults) {
    options.report(`${account_id}: ${name} ${name === HISTORY_INCOMPLETE ? details : subject_id}`);
  }
  options.report(faults.length === 0 ? "Every ledger is whole." : "The other ledgers are whole.");
}

async function reportSettings(wrangler: Wrangler, since: number, { report }: RestoreOptions): Promise<void> {
  const restored = await query<{ email: string; details: string; switches: number }>(
    wrangler,
    readDeclared().databases[0],
    `SELECT email, details, (SELECT count(*) FROM kill_switches WHERE account_id = accounts.id) AS switches
      FROM changes JOIN accounts ON accounts.id = changes.account_id
      WHERE name = '${SETTINGS_RESTORED}' AND at >= ${since}`,
  );
  for (const { email, details, switches } of restored) {
    const { changesUndone, lockedOut }: { changesUndone: number; lockedOut: string[] } = JSON.parse(details);
    report(
      `${email}: ${counted(changesUndone, "change")} of settings undone, except where access was taken away.`,
    );
    if (lockedOut.length > 0) report(`${email}: left without a password: ${lockedOut.join(", ")}.`);
    if (switches > 0) report(`${email}: the kill switch is engaged, for the account or for some agents.`);
  }
}

async function save(wrangler: Wrangler, options: RestoreOptions): Promise<void> {
  // An unfinished repair still has its copies, and must not be forgotten should this restore be called off.
  await mark(wrangler, "saving", "recovery IS NULL OR recovery = 'saved'");
  await waitWhile(wrangler, "recovery = 'saving'", options);
}

/** An account that was opened just before has no cursor yet. */
async function mark(wrangler: Wrangler, step: RecoveryStep, condition: string): Promise<void> {
  await query(
    wrangler,
    readDeclared().databases[0],
    `INSERT INTO cursors (account_id, size, recovery) SELECT id, 0, '${step}' FROM accounts WHERE true
      ON CONFLICT DO UPDATE SET recovery = '${step}', recovery_seq = 0 WHERE ${condition}`,
  );
}

async function waitWhile(wrangler: Wrangler, condition: string, options: RestoreOptions): Promise<void> {
  const { pause = () => sleep(POLL_INTERVAL) } = options;
  const [main] = readDeclared().databases;
  const progress = `SELECT count(*) AS waiting, max(recovery_at) AS movedAt FROM cursors WHERE ${condition}`;
  for (let last = "", lastChangeAt = Date.now(); ; await pause()) {
    const [state] = await query<{ waiting: number }>(wrangler, main, progress);
    if (!state?.waiting) return;
    if (JSON.stringify(state) !== last) [last, lastChangeAt] = [JSON.stringify(state), Date.now()];
    if (Date.now() - lastChangeAt > PATIENCE) {
      throw new Error(
        `${state.waiting} accounts make no progress. Look for work.failed in the Worker's log.`,
      );
    }
  }
}

function explaining(advice: string, work: Promise<void>): Promise<void> {
  return work.catch((cause: unknown) => {
    throw new Error(`${advice}\n${cause instanceof Error ? cause.message : cause}`, { cause });
  });
}
