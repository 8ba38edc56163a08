/** Calls that are held open until something happens. */
export class Waiters {
  readonly #byName = new Map<string, Set<() => void>>();

  /** Resolves at the next `wake` of this name, or after `timeout`. */
  wait(name: string, timeout: number): Promise<void> {
    const waiting = this.#byName.get(name) ?? new Set();
    this.#byName.set(name, waiting);
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        waiting.delete(finish);
        if (waiting.size === 0) this.#byName.delete(name);
        resolve();
      };
      const timer = setTimeout(finish, Math.max(timeout, 0));
      waiting.add(finish);
    });
  }

  wake(name: string): void {
    for (const finish of this.#byName.get(name) ?? []) finish();
  }
}
