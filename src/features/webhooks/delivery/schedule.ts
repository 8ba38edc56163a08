import { MINUTE, SECOND } from "../../../platform/clock.ts";

export const ATTEMPT_TIMEOUT = 10 * SECOND;

/** The first attempt and five retries. */
export const MAX_ATTEMPTS = 6;

const FIRST_WAIT = SECOND;
const LONGEST_WAIT = 5 * MINUTE;

/** An attempt that has no result by then counts as crashed. */
export const CLAIM_LIFETIME = ATTEMPT_TIMEOUT + 5 * SECOND;

/** With a cron job every minute, a lost message or attempt is retried within 90 seconds. */
export const OVERDUE_AFTER = 10 * SECOND;

/** 1, 2, 4, 8 and 16 seconds, or longer if the receiver sent Retry-After. */
export function waitAfter(failures: number, requestedWait = 0): number {
  return Math.min(Math.max(FIRST_WAIT * 2 ** (failures - 1), requestedWait), LONGEST_WAIT);
}
