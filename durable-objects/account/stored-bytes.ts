import type { NewEntry } from "../../src/db/entries.ts";
import { dayOf } from "../../src/platform/clock.ts";

const KEY = "storedBytes";

interface Count {
  readonly day: string;
  readonly bytes: number;
}

/** The text that the account has added to its history today. Saved by the alarm, to spare each commit a row. */
export class StoredBytes {
  readonly #kv: SyncKvStorage;
  #count: Count | undefined;
  #isSaved = true;

  constructor(kv: SyncKvStorage) {
    this.#kv = kv;
    this.#count = kv.get<Count>(KEY);
  }

  today(now: number): number {
    return this.#count?.day === dayOf(now) ? this.#count.bytes : 0;
  }

  add({ content }: NewEntry, now: number): void {
    this.#count = { day: dayOf(now), bytes: this.today(now) + Buffer.byteLength(content) };
    this.#isSaved = false;
  }

  save(): void {
    if (!this.#isSaved) this.#kv.put(KEY, this.#count);
    this.#isSaved = true;
  }
}
