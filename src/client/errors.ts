import type { ErrorCode } from "./types.generated.ts";

/** The service's codes, and the SDK's own for a call that got no usable answer. */
export type FailureCode = ErrorCode | "UNREACHABLE" | "TIMEOUT" | "BAD_ANSWER" | "ACTION_STOPPED";

interface Details {
  readonly status?: number;
  readonly body?: Readonly<Record<string, unknown>>;
  readonly requestId?: string | undefined;
  readonly retryAfter?: number | undefined;
  readonly cause?: unknown;
}

/** A call did not succeed. Whatever the code, the action that was asked about must not run. */
export class GatehouseError extends Error {
  override name = "GatehouseError";
  readonly code: FailureCode;
  /** The HTTP status, if an answer came. */
  readonly status: number | undefined;
  /** The error as the service sent it, with the fields of its code, such as `issues` or `requiredPlan`. */
  readonly body: Readonly<Record<string, unknown>>;
  readonly requestId: string | undefined;
  /** The seconds to wait, from `Retry-After`. */
  readonly retryAfter: number | undefined;

  constructor(code: FailureCode, message: string, details: Details = {}) {
    super(message, "cause" in details ? { cause: details.cause } : undefined);
    this.code = code;
    this.status = details.status;
    this.body = details.body ?? {};
    this.requestId = details.requestId;
    this.retryAfter = details.retryAfter;
  }
}
