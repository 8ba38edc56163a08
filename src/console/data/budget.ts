const MINUTE_MS = 60_000;

/** A quarter of what an address may send. Agents on the same machine need the rest. */
export const POLLS_A_MINUTE = 30;
/** With fewer requests than this left to the address, the console stops polling for a while. */
const RESERVE = 20;
const PAUSE_MS = 20_000;

/** Limits background polling. */
export class PollingBudget {
  #spentAt: number[] = [];
  #pausedUntil = 0;

  /** A route that has its own window takes nothing from the address's, so it need not pause. */
  take(now: number, { hasOwnWindow = false } = {}): boolean {
    this.#spentAt = this.#spentAt.filter((at) => at > now - MINUTE_MS);
    const isPaused = now < this.#pausedUntil && !hasOwnWindow;
    if (isPaused || this.#spentAt.length >= POLLS_A_MINUTE) return false;
    this.#spentAt.push(now);
    return true;
  }

  /** Learns from any answer how full the address's window is. */
  observe(headers: Headers, now: number): void {
    const remaining = Number(headers.get("x-ratelimit-remaining") ?? RESERVE);
    const askedToWait = Number(headers.get("retry-after")) * 1000 || 0;
    const pause = Math.max(remaining < RESERVE ? PAUSE_MS : 0, askedToWait);
    this.#pausedUntil = Math.max(this.#pausedUntil, now + pause);
  }
}
