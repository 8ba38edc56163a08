import { SECOND } from "./clock.ts";

const POLL_INTERVAL = 10;
/** An invocation can be cancelled without running `finally`, and its place must then fall free. */
const LEASE = 30 * SECOND;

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
    try {
      while (!this.#mayGo(place)) await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
      return await work();
    } finally {
      this.#line.delete(place);
    }
  }

  #mayGo(place: Place): boolean {
    const now = Date.now();
    place.leasedUntil = now + LEASE;
    this.#line.add(place);
    for (const other of this.#line) {
      if (other.leasedUntil <= now) this.#line.delete(other);
    }
    return [...this.#line].indexOf(place) < this.#size;
  }
}
