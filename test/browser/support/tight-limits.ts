/** The service's rate limits are raised out of reach, except for a request with this header. */
export const TIGHT_LIMITS_HEADER = "x-tight-limits";

export const TIGHT_LIMITS_WRAPPER = `
import worker from "./index.js";
export * from "./index.js";
export default {
  ...worker,
  fetch(request, env, context) {
    const tight = request.headers.has("${TIGHT_LIMITS_HEADER}") && { SERVICE_RATE_LIMIT_MULTIPLIER: "0.05" };
    return worker.fetch(request, tight ? { ...env, ...tight } : env, context);
  },
};`;
