import type { GatehouseError } from "./errors.ts";

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 8000;
const TOO_MANY_REQUESTS = 429;
const PASSING_STATUSES = [408, 500, 502, 503, 504];

/** Whether the same call may succeed later. */
export function isPassing({ code, status = 0 }: GatehouseError): boolean {
  const wasLost = code === "UNREACHABLE" || code === "TIMEOUT";
  return wasLost || status === TOO_MANY_REQUESTS || PASSING_STATUSES.includes(status);
}

/** A 429 has no effect. After any other failure the call may have taken effect, so it must be idempotent. */
export function mayRetry(error: GatehouseError, isRepeatable: boolean): boolean {
  return error.status === TOO_MANY_REQUESTS || (isRepeatable && isPassing(error));
}

/** Never less than `Retry-After`. The jitter keeps a fleet from coming back all at once. */
export function delayAfter({ retryAfter }: GatehouseError, earlierRetries: number): number {
  const backoff = Math.min(FIRST_DELAY_MS * 2 ** earlierRetries, MAX_DELAY_MS);
  return (retryAfter ?? 0) * 1000 + (backoff * (1 + Math.random())) / 2;
}

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal?.addEventListener("abort", abort, { once: true });
  });
}
