import * as z from "zod";
import { AccountDeleted } from "../db/changes.ts";
import { isDatabaseFault } from "../db/database.ts";
import { ApiError, ERROR_CATALOG, type ErrorCode } from "../platform/errors.ts";
import { logFault } from "../platform/log.ts";
import { ObjectUnavailable } from "../platform/objects.ts";
import { SettingsError } from "../platform/settings.ts";

export const errorBody = z.looseObject({
  ok: z.literal(false),
  error: z.enum(Object.keys(ERROR_CATALOG) as ErrorCode[]),
  message: z.string(),
  requestId: z.string(),
  issues: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
  requiredPlan: z.string().optional(),
  retryAfter: z.int().optional(),
});

/** What the caller is told of anything thrown. A fault's own text goes to the log only. */
export function toApiError(thrown: unknown, requestId: string): ApiError {
  if (thrown instanceof ApiError) return thrown;
  if (thrown instanceof AccountDeleted) return new ApiError("UNAUTHORIZED", "The account has been deleted.");

  logFault("request.failed", thrown, { requestId });
  if (thrown instanceof SettingsError) {
    return new ApiError("INTERNAL_ERROR", "The service's settings are not valid. Its log names the setting.");
  }
  if (thrown instanceof ObjectUnavailable || isDatabaseFault(thrown)) {
    return new ApiError("UNAVAILABLE", "A store cannot be reached. Do not go ahead; try again shortly.");
  }
  return new ApiError("INTERNAL_ERROR", "The service failed. Do not go ahead; its log has the cause.");
}

export function errorResponse({ code, status, message, fields }: ApiError, requestId: string): Response {
  return Response.json({ ok: false, error: code, message, ...fields, requestId }, { status });
}
