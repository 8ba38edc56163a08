import { SECOND } from "./clock.ts";

const POLL_INTERVAL = 10;
/** An invocation can be cancelled without running `finally`. Its timers stop too, so its lease runs out. */
const LEASE = 2 * SECOND;

interface Place {
  leasedUntil: number;
}

/**
 * Lets a few pieces of work run at once in this isolate, first come first served. Those that wait poll,
 * since the runtime takes a request that awaits only another's promise for hung.
 */
export class Semaphore {
  readonly #size: number;
  readonly #line = new Set<Place>();

  constructor(size: number) {
    this.#size = size;
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    const place = { leasedUntil: 0 };
    const renewal = setInterval(() => this.#renew(place), LEASE / 4);
    try {
      while (!this.#mayGo(place)) await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
      return await work();
    } finally {
      clearInterval(renewal);
      this.#line.delete(place);
    }
  }

  #renew(place: Place): void {
    place.leasedUntil = Date.now() + LEASE;
    this.#line.add(place);
  }

  #mayGo(place: Place): boolean {
    this.#renew(place);
    const now = Date.now();
    for (const other of this.#line) {
      if (other.leasedUntil <= now) this.#line.delete(other);
    }
    return [...this.#line].indexOf(place) < this.#size;
  }
}
