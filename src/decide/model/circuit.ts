import { HOUR, SECOND } from "../../platform/clock.ts";
import { ExpiringCache } from "../../platform/expiring-cache.ts";
import { ModelFailure } from "./failure.ts";

const FAILURES_TO_OPEN = 5;
const OPEN_FOR = 30 * SECOND;

interface Trouble {
  /** In a row. */
  readonly failures: number;
  readonly since: number;
  readonly cause: ModelFailure | undefined;
}

// A healthy circuit has no entry. Each isolate keeps its own, so that asking costs no round trip.
const troubles = new ExpiringCache<Trouble>({ capacity: 10_000, lifetime: HOUR });

export interface CircuitStatus {
  /** `half-open`: the pause is over, and the next call is a trial. */
  readonly state: "closed" | "open" | "half-open";
  readonly failures: number;
  /** Seconds until a call is let through. */
  readonly retryAfter: number;
}

/** A circuit breaker. Those with the same id are the same breaker. */
export class Circuit {
  readonly #id: string;

  constructor(...id: string[]) {
    this.#id = id.join(" ");
  }

  status(): CircuitStatus {
    const { failures, since } = troubles.get(this.#id) ?? { failures: 0, since: 0 };
    if (failures < FAILURES_TO_OPEN) return { state: "closed", failures, retryAfter: 0 };
    const retryAfter = Math.max(Math.ceil((since + OPEN_FOR - Date.now()) / SECOND), 0);
    return { state: retryAfter > 0 ? "open" : "half-open", failures, retryAfter };
  }

  /** Whether a call may go out. A trial starts a new pause, so one that never reports back jams nothing. */
  admit(): boolean {
    const { state } = this.status();
    const trouble = troubles.get(this.#id);
    if (trouble && state === "half-open") troubles.set(this.#id, { ...trouble, since: Date.now() });
    return state !== "open";
  }

  /** What a call that was not admitted is told. It names the last failure, which a pause would otherwise hide. */
  paused(): ModelFailure {
    const cause = troubles.get(this.#id)?.cause;
    const last = cause ? `. The last time, it ${cause.what}` : "";
    return new ModelFailure(`is paused after failing several times in a row${last}`);
  }

  succeeded(): void {
    troubles.delete(this.#id);
  }

  failed(fault: unknown): void {
    const cause = fault instanceof ModelFailure ? fault : undefined;
    troubles.set(this.#id, { failures: this.status().failures + 1, since: Date.now(), cause });
  }
}
