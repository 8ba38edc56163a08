/** An object has one alarm, and setting it overwrites. This keeps it at the earliest time asked for. */
export class Alarm {
  readonly #storage: DurableObjectStorage;
  #dueAt: number | null = null;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  /** Needs no waiting: the write commits with the caller's others, before any reply leaves the object. */
  scheduleBy(time: number): void {
    if (this.#dueAt !== null && this.#dueAt <= time) return;
    this.#dueAt = time;
    void this.#storage.setAlarm(time);
  }

  /** To be called when the alarm fires. Its handler works out anew when it is next needed. */
  acknowledge(): void {
    this.#dueAt = null;
  }
}
