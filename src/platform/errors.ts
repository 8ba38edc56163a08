export const ERROR_CATALOG = {
  VALIDATION_ERROR: { status: 400, meaning: "The request is not valid. `issues` names each field." },
  UNSUPPORTED_API_VERSION: { status: 400, meaning: "The pinned API version is unknown or past its sunset." },
  UNAUTHORIZED: { status: 401, meaning: "The key is missing, wrong, expired or revoked." },
  PLAN_LIMIT_EXCEEDED: { status: 402, meaning: "A limit of the plan has been reached." },
  FORBIDDEN: {
    status: 403,
    meaning: "The key's role, or the plan (see `requiredPlan`), does not allow this.",
  },
  NOT_FOUND: { status: 404, meaning: "There is no such thing in this account." },
  METHOD_NOT_ALLOWED: { status: 405, meaning: "The path does not take this method." },
  CONFLICT: { status: 409, meaning: "The request conflicts with the present state." },
  annual_unavailable: { status: 409, meaning: "The plan has no yearly price yet. Ask for a month." },
  PAYLOAD_TOO_LARGE: { status: 413, meaning: "The body is too large." },
  IDEMPOTENCY_MISMATCH: { status: 422, meaning: "The idempotency key was used with another body." },
  RATE_LIMIT_EXCEEDED: { status: 429, meaning: "A rate window is full. Wait `retryAfter` seconds." },
  SAFETY_BLOCKED: { status: 451, meaning: "The content or a tool call was stopped." },
  INTERNAL_ERROR: { status: 500, meaning: "The service failed. Treat it as a stop." },
  NOT_CONFIGURED: { status: 501, meaning: "The operator has not set what this needs (see `setting`)." },
  UPSTREAM_ERROR: { status: 502, meaning: "An outside service failed." },
  UNAVAILABLE: { status: 503, meaning: "A store cannot be reached. Treat it as a stop, and try again." },
} as const;

export type ErrorCode = keyof typeof ERROR_CATALOG;

export interface Issue {
  /** Such as `action.command`. Empty for the request as a whole. */
  readonly path: string;
  readonly message: string;
}

/** An error that the caller may read. Anything else that is thrown becomes a 5xx with fixed text. */
export class ApiError extends Error {
  readonly code: ErrorCode;
  readonly status: number;
  /** Further members of the error's body. */
  readonly fields: Readonly<Record<string, unknown>>;

  constructor(code: ErrorCode, message: string, fields: Readonly<Record<string, unknown>> = {}) {
    super(message);
    this.code = code;
    this.status = ERROR_CATALOG[code].status;
    this.fields = fields;
  }
}

export const MAX_ISSUES = 20;
const ISSUES_IN_MESSAGE = 3;

/** Each issue's message continues a sentence that begins with its path, or with "The request". */
export function invalidRequest(issues: readonly Issue[]): ApiError {
  const sentences = issues
    .slice(0, ISSUES_IN_MESSAGE)
    .map(({ path, message }) => `${path || "The request"} ${message}.`);
  return new ApiError("VALIDATION_ERROR", sentences.join(" "), { issues: issues.slice(0, MAX_ISSUES) });
}

export function invalid(path: string, message: string): ApiError {
  return invalidRequest([{ path, message }]);
}

/** The same for an id that does not exist and for one of another account. */
export function notFound(thing: string): ApiError {
  return new ApiError("NOT_FOUND", `This account has no such ${thing}.`);
}

export function notConfigured(setting: string, purpose: string): ApiError {
  return new ApiError("NOT_CONFIGURED", `${purpose} needs ${setting}, which the operator has not set.`, {
    setting,
  });
}
