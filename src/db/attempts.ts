import { ApiError } from "../platform/errors.ts";

const MAX_ATTEMPTS = 20;

/** Returned by an attempt whose commit met state that had changed since it was read. */
export const AGAIN = Symbol("again");

/** Repeats reading, thinking and committing until a commit goes through. */
export async function untilCommitted<Result>(attempt: () => Promise<Result | typeof AGAIN>): Promise<Result> {
  for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
    const result = await attempt();
    if (result !== AGAIN) return result;
  }
  throw new ApiError("UNAVAILABLE", "Too many requests are changing the same thing at once. Try again.");
}
