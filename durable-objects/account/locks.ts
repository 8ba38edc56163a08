import { SECOND } from "../../src/platform/clock.ts";

/** A lock times out, in case its holder has crashed. */
const LONGEST_TURN = SECOND;

interface Line {
  readonly waiting: (() => void)[];
  timer: ReturnType<typeof setTimeout>;
}

/**
 * Lets callers read, think and commit one at a time. This only spares them retries: the revision that a
 * commit names is what keeps two writers apart.
 */
export class Locks {
  readonly #lines = new Map<string, Line>();

  async take(name: string): Promise<void> {
    const line = this.#lines.get(name);
    if (line) return new Promise((resolve) => line.waiting.push(resolve));
    this.#lines.set(name, { waiting: [], timer: this.#startTurn(name) });
  }

  release(name: string): void {
    const line = this.#lines.get(name);
    if (!line) return;
    clearTimeout(line.timer);
    const next = line.waiting.shift();
    if (!next) {
      this.#lines.delete(name);
      return;
    }
    line.timer = this.#startTurn(name);
    next();
  }

  #startTurn(name: string): Line["timer"] {
    return setTimeout(() => this.release(name), LONGEST_TURN);
  }
}
