import type { Effect } from "../effect.ts";
import type { Finding } from "../finding.ts";

/** Where a destination was first met. `unread` is a result that was cut or missed. */
export const ORIGINS = ["user", "field", "text", "flagged", "unread"] as const;
export type Origin = (typeof ORIGINS)[number];

/** What brought a step's destination into the session. */
export interface Cause {
  readonly origin: Origin;
  /** Masked. Absent where the step has none. */
  readonly destination?: string | undefined;
  /** The step whose result brought it, as the caller named it to `observe`. */
  readonly step?: string | undefined;
  /** That step's tool or program. */
  readonly tool?: string | undefined;
}

export interface SessionFinding extends Finding {
  /** The effect that it is about. An allow policy that matches the effect clears it. */
  readonly effect?: Effect | undefined;
  readonly cause?: Cause | undefined;
}

/** A sink that the table lets pass, and that a model should look at if there is one. */
export interface Doubt {
  readonly effect: Effect;
  readonly cause: Cause;
}
