import { and, eq, gt } from "drizzle-orm";
import { openDatabase } from "../../src/db/database.ts";
import { activityEntry, type NewEntry } from "../../src/db/entries.ts";
import { type ChangeRow, changes } from "../../src/db/schema/accounts.ts";
import { isoTime } from "../../src/platform/clock.ts";
import type { Env } from "../../src/platform/env.ts";

const VERSION_KEY = "settingsVersion";

/** Beyond every real version, so that each credential of a deleted account is found stale. */
const DELETED = Number.MAX_SAFE_INTEGER;

/** The version of the last change of settings that the ledger holds. */
export class SettingsVersion {
  readonly #storage: DurableObjectStorage;
  /** Every call asks for it. A write only forgets it, since its transaction may yet be rolled back. */
  #known: number | undefined;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  get(): number {
    this.#known ??= this.#storage.kv.get<number>(VERSION_KEY) ?? 0;
    return this.#known;
  }

  isDeleted(): boolean {
    return this.get() === DELETED;
  }

  markDeleted(): void {
    this.#set(DELETED);
  }

  /** Reads the newer changes from D1 and hands each one, once and in order, to `append`. */
  async catchUp(
    env: Env,
    accountId: string,
    append: (entry: NewEntry, change: ChangeRow) => void,
  ): Promise<void> {
    const newer = await openDatabase(env.DB)
      .select()
      .from(changes)
      .where(and(eq(changes.accountId, accountId), gt(changes.version, this.get())))
      .orderBy(changes.version);

    this.#storage.transactionSync(() => {
      // Another call may have caught up while this one waited for D1.
      for (const change of newer.filter(({ version }) => version > this.get())) {
        append(entryOf(change), change);
        this.#set(change.version);
      }
    });
  }

  #set(version: number): void {
    this.#known = undefined;
    this.#storage.kv.put(VERSION_KEY, version);
  }
}

function entryOf(change: ChangeRow): NewEntry {
  const { id, accountId, actor, name, subjectId, version, at, details } = change;
  const personId = change.personId ?? undefined;
  return activityEntry(
    { kind: "change", id, accountId, actor, personId, name, subjectId, settingsVersion: version },
    { details: { ...details, changedAt: isoTime(at) } },
  );
}
