import { DAY, SECOND } from "../platform/clock.ts";
import type { Exchange } from "./exchange.ts";

// Keys travel in headers and never in cookies, so allowing every origin lends no one a visitor's authority.

export function allowEveryOrigin({ responseHeaders }: Exchange): void {
  responseHeaders.set("Access-Control-Allow-Origin", "*");
  responseHeaders.set("Access-Control-Expose-Headers", "*");
}

export function preflightResponse({ request }: Exchange, methods: readonly string[]): Response {
  const headers = {
    "Access-Control-Allow-Methods": methods.join(", "),
    "Access-Control-Allow-Headers": request.headers.get("access-control-request-headers") ?? "*",
    "Access-Control-Max-Age": String(DAY / SECOND),
  };
  return new Response(null, { status: 204, headers });
}
