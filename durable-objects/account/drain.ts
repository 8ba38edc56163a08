import { RescueStore } from "../../src/db/archive/rescue.ts";
import { noteHistory } from "../../src/db/cursor.ts";
import { openDatabase } from "../../src/db/database.ts";
import { emit } from "../../src/db/emit.ts";
import { insertHistory } from "../../src/db/insert-history.ts";
import { historyDatabaseOf } from "../../src/db/placement.ts";
import type { HistoryRow } from "../../src/db/schema/history.ts";
import { SECOND } from "../../src/platform/clock.ts";
import type { Env } from "../../src/platform/env.ts";
import { logFault } from "../../src/platform/log.ts";
import { HISTORY_GREW } from "../../src/platform/work.ts";
import type { Outbox } from "./outbox.ts";

/** One delayed message stands for all the batches of this long, so the detectors work in large pages. */
const FOLLOW_DELAY = 2 * SECOND;

/** Moves the outbox to D1. An item is removed only after D1 has it, and D1 ignores one that comes twice. */
export class Drain {
  readonly #env: Env;
  readonly #outbox: Outbox;
  #announcedAt = 0;
  #hadCollector = false;
  #running: Promise<unknown> = Promise.resolve();

  constructor(env: Env, outbox: Outbox) {
    this.#env = env;
    this.#outbox = outbox;
  }

  /** Resolves once D1 has everything that was committed before the call. Runs take turns. */
  run(): Promise<void> {
    const run = this.#running.then(() => this.#moveWaiting());
    this.#running = run.catch(() => {});
    return run;
  }

  /** Stops at what was there when it began, or steady traffic would keep a reader waiting for ever. */
  async #moveWaiting(): Promise<void> {
    const end = this.#outbox.end();
    for (let moved = 0; moved < end; ) {
      const batch = this.#outbox.nextBatch();
      await this.#storeEntries(batch.entries);
      await emit({ env: this.#env, db: openDatabase(this.#env.DB) }, batch.events);
      this.#outbox.remove(batch);
      moved = batch.lastPosition || end;
    }
  }

  async #storeEntries(entries: readonly HistoryRow[]): Promise<void> {
    const last = entries.at(-1);
    if (!last) return;
    const { accountId } = last;
    await insertHistory(historyDatabaseOf(this.#env, accountId), entries);
    const run = { start: last.seq + 1 - entries.length, end: last.seq + 1 };
    const { isRestoreNear, hasCollector } = await noteHistory(openDatabase(this.#env.DB), accountId, run);
    if (isRestoreNear) await new RescueStore(this.#env, accountId).add(entries);
    await this.#announce(accountId, hasCollector);
  }

  /** The cursor is the record that there is work. The message only gets it done sooner. */
  async #announce(accountId: string, hasCollector: boolean): Promise<void> {
    const now = Date.now();
    const isOnItsWay = now >= this.#announcedAt && now < this.#announcedAt + FOLLOW_DELAY - SECOND / 2;
    if (isOnItsWay && hasCollector === this.#hadCollector) return;
    this.#hadCollector = hasCollector;
    this.#announcedAt = now;
    await this.#env.WORK_QUEUE.send(
      { topic: HISTORY_GREW, accountId, hasCollector },
      { delaySeconds: FOLLOW_DELAY / SECOND },
    ).catch((fault: unknown) => logFault("history.not_announced", fault, { accountId }));
  }
}
