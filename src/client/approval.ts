import { GatehouseError } from "./errors.ts";
import type { Methods } from "./operations.ts";
import { delayAfter, isPassing, sleep } from "./retry.ts";
import type { Approval } from "./types.generated.ts";

/** How long the service is asked to hold each call. */
const HOLD_SECONDS = 25;
const HELD_CALL_TIMEOUT_MS = (HOLD_SECONDS + 15) * 1000;
/** Where something between cuts the hold short, calls are still this far apart. */
const MIN_INTERVAL_MS = 1000;
/** Approvals expire after an hour, so the wait ends once the service has been unreachable that long. */
const DEFAULT_WAIT_MS = 3_600_000;

export interface WaitOptions {
  /** How long to wait for a person. By default, until the approval expires. */
  readonly waitMs?: number | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** The approval once it is answered or expired, or still `pending` after `waitMs`. It outlasts a restart. */
export async function waitForApproval(
  api: Pick<Methods, "getApproval">,
  id: string,
  { waitMs = DEFAULT_WAIT_MS, signal }: WaitOptions = {},
): Promise<Approval> {
  const deadline = Date.now() + waitMs;
  let failures = 0;
  for (;;) {
    const askedAt = Date.now();
    const wait = Math.min(Math.max(deadline - askedAt, 0) / 1000, HOLD_SECONDS);
    try {
      const options = { signal, retries: 0, timeoutMs: HELD_CALL_TIMEOUT_MS };
      const { approval } = await api.getApproval({ id, wait }, options);
      if (approval.status !== "pending" || Date.now() >= deadline) return approval;
      failures = 0;
      await sleep(Math.max(Math.min(askedAt + MIN_INTERVAL_MS, deadline) - Date.now(), 0), signal);
    } catch (error) {
      if (!(error instanceof GatehouseError && isPassing(error))) throw error;
      const delay = delayAfter(error, failures++);
      if (Date.now() + delay >= deadline) throw error;
      await sleep(delay, signal);
    }
  }
}
