import type { Window, WindowState, WindowsAnswer } from "../src/db/windows.ts";
import { MINUTE } from "../src/platform/clock.ts";
import { Fifo } from "./fifo.ts";

const WINDOW_LENGTH = MINUTE;

interface Hit {
  readonly slot: number;
  readonly at: number;
  readonly names: readonly string[];
}

export const WINDOWS_SCHEMA = `
  CREATE TABLE IF NOT EXISTS hits (slot INTEGER PRIMARY KEY, at INTEGER NOT NULL, names TEXT NOT NULL)`;

/**
 * Exact sliding windows. Counting happens in memory, and is rebuilt from storage after an eviction.
 * A request writes one row, whatever the limits and however many windows it counts in: it takes the slot
 * of a hit that has expired, so nothing has to be deleted.
 */
export class SlidingWindows {
  readonly #sql: SqlStorage;
  readonly #hits = new Fifo<Hit>();
  readonly #timesByWindow = new Map<string, Fifo<number>>();
  readonly #freeSlots: number[] = [];
  #slotCount = 0;

  constructor(sql: SqlStorage, now: number) {
    this.#sql = sql;
    sql.exec("DELETE FROM hits WHERE at <= ?", now - WINDOW_LENGTH);
    const rows = sql.exec<{ slot: number; at: number; names: string }>("SELECT * FROM hits ORDER BY at");
    const taken = new Set<number>();
    for (const { slot, at, names } of rows) {
      this.#remember({ slot, at, names: JSON.parse(names) });
      taken.add(slot);
      this.#slotCount = Math.max(this.#slotCount, slot + 1);
    }
    for (let slot = this.#slotCount - 1; slot >= 0; slot--) {
      if (!taken.has(slot)) this.#freeSlots.push(slot);
    }
  }

  take(windows: readonly Window[], now: number): WindowsAnswer {
    this.#expire(now);
    const full = windows.findIndex(
      ({ name, limit, onlyCounts }) => !onlyCounts && this.#count(name) >= limit,
    );
    const counted = windows.filter(({ countsRefusals }) => countsRefusals || full === -1);
    if (counted.length > 0) this.#record(counted, now);

    const states = windows.map((window) => this.#stateOf(window, now));
    const reopenings = states
      .filter(({ remaining }, index) => remaining === 0 && !windows[index]?.onlyCounts)
      .map(({ resetsAt }) => resetsAt);
    return { states, refusedBy: states[full], roomAt: Math.max(now, ...reopenings) };
  }

  isEmpty(now: number): boolean {
    this.#expire(now);
    return this.#hits.length === 0;
  }

  #count(name: string): number {
    return this.#timesByWindow.get(name)?.length ?? 0;
  }

  #stateOf({ name, limit }: Window, now: number): WindowState {
    const count = this.#count(name);
    const nextToMatter = this.#timesByWindow.get(name)?.at(Math.max(count - limit, 0)) ?? now;
    return { limit, remaining: Math.max(limit - count, 0), resetsAt: nextToMatter + WINDOW_LENGTH };
  }

  #record(windows: readonly Window[], at: number): void {
    const names = windows.map(({ name }) => name);
    const slot = this.#freeSlots.pop() ?? this.#slotCount++;
    this.#sql.exec("REPLACE INTO hits VALUES (?, ?, ?)", slot, at, JSON.stringify(names));
    this.#remember({ slot, at, names });
  }

  #remember(hit: Hit): void {
    this.#hits.push(hit);
    for (const name of hit.names) {
      const times = this.#timesByWindow.get(name) ?? new Fifo<number>();
      times.push(hit.at);
      this.#timesByWindow.set(name, times);
    }
  }

  #expire(now: number): void {
    for (let hit = this.#hits.at(0); hit && hit.at <= now - WINDOW_LENGTH; hit = this.#hits.at(0)) {
      this.#hits.dropOldest();
      this.#freeSlots.push(hit.slot);
      for (const name of hit.names) {
        this.#timesByWindow.get(name)?.dropOldest();
        if (this.#count(name) === 0) this.#timesByWindow.delete(name);
      }
    }
  }
}
