import { logFault } from "../platform/log.ts";
import { Admission } from "./admission.ts";
import type { Caller } from "./caller.ts";
import type { CallerContext, Exchange, OpenContext } from "./context.ts";
import { ApiError } from "./errors.ts";
import { agentOf, requireAccess, requireAdmin, requireEntitlement } from "./guards.ts";
import { inputOf, readSentBody } from "./input.ts";
import type { Route } from "./route.ts";
import { validate } from "./validate.ts";
import type { ApiVersion } from "./versions.ts";

/** A request that has found its route and passed the address limiter. */
export interface Arrival {
  readonly exchange: Exchange;
  readonly route: Route;
  readonly apiVersion: ApiVersion;
  readonly pathParams: Readonly<Record<string, string>>;
  readonly addressRoomAt: number;
}

/** Refuses in the order 401, 403, 400, and otherwise gives what the route's handler answers. */
export async function runRoute(arrival: Arrival): Promise<unknown> {
  const { exchange, route } = arrival;
  if (typeof route.access !== "string") return runForCaller(arrival, route.handle);
  if (route.access === "admin") requireAdmin(exchange);
  return route.handle(contextOf(arrival, await readSentBody(exchange.request, route)));
}

/** Runs the route's `onLimited` behind the same guards as its handler. */
export async function noteLimited(arrival: Arrival): Promise<void> {
  const { exchange, route } = arrival;
  if (!route.onLimited) return;
  try {
    await runForCaller(arrival, route.onLimited);
  } catch (thrown) {
    if (!(thrown instanceof ApiError))
      logFault("request.limit_not_noted", thrown, { requestId: exchange.requestId });
  }
}

async function runForCaller(arrival: Arrival, handle: (context: CallerContext) => unknown): Promise<unknown> {
  const { exchange, route, addressRoomAt } = arrival;
  const admission = await Admission.begin(exchange, route, addressRoomAt);

  const guardAndHandle = async (caller: Caller): Promise<unknown> => {
    if (!route.decides) await admission.confirm();
    requireAccess(caller, route);
    route.guard?.(caller, exchange);
    const sentBody = await readSentBody(exchange.request, route);
    admission.require((latest) => requireAccessForBody(latest, route, sentBody));
    const context: CallerContext = {
      ...contextOf(arrival, sentBody),
      accountId: caller.account.id,
      admission,
      get caller(): Caller {
        return admission.caller;
      },
    };
    const reply = await handle(context);
    await admission.confirm();
    return reply;
  };

  return admission.withCaller((caller) =>
    guardAndHandle(caller).catch(async (thrown: unknown) => {
      // The refusal may rest on a stale cache, or hide a 401, and it counts in the key's windows.
      if (thrown instanceof ApiError && thrown.status < 500) await admission.confirm();
      throw thrown;
    }),
  );
}

function requireAccessForBody(caller: Caller, route: Route, sentBody: unknown): void {
  if (typeof sentBody !== "object" || sentBody === null) return;
  const fields = sentBody as Readonly<Record<string, unknown>>;
  if (route.decides && typeof fields.agentId === "string") agentOf(caller, fields.agentId);
  const entitlement = route.requiresFor?.(fields);
  if (entitlement) requireEntitlement(caller, entitlement);
}

function contextOf({ exchange, route, apiVersion, pathParams }: Arrival, sentBody: unknown): OpenContext {
  return {
    ...exchange,
    route,
    apiVersion,
    sentBody,
    params: route.params && validate(route.params, pathParams),
    ...inputOf(route, exchange.url, sentBody),
  };
}
