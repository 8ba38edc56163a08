import { waitUntil } from "cloudflare:workers";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { ensureMigrated } from "../db/migrate.ts";
import { servicesOf } from "../db/services.ts";
import { writeBigIntsAsJson } from "../platform/bigint-json.ts";
import { DAY, SECOND } from "../platform/clock.ts";
import type { Env } from "../platform/env.ts";
import { ApiError, type ErrorCode } from "../platform/errors.ts";
import { logInfo } from "../platform/log.ts";
import { errorResponse, toApiError } from "./error-response.ts";
import type { Exchange } from "./exchange.ts";
import type { Feature } from "./feature.ts";
import { limitAddress } from "./rate-limits.ts";
import { isPage, type Route } from "./route.ts";
import { type Arrival, runRoute } from "./run-route.ts";
import { CURRENT_VERSION, negotiateVersion } from "./versions.ts";

interface App {
  Bindings: Env;
  Variables: {
    requestId: string;
    /** Absent if no route has the request's path and method. */
    route?: Route | undefined;
    /** Absent if the settings or the database cannot be read. */
    exchange?: Exchange;
    arrival: Omit<Arrival, "route" | "pathParams">;
    errorCode?: ErrorCode;
  };
}

export function createRouter(features: readonly Feature[]): Hono<App> {
  writeBigIntsAsJson();
  const router = new Hono<App>({ strict: false });
  router.use(stampAndLog);

  for (const [template, routes] of routesByPath(features)) {
    const path = template.replaceAll(/\{(\w+)\}/g, ":$1");
    const methods = routes.map(({ method }) => method);
    // Keys travel in headers, never in cookies, so any origin may call.
    const allowBrowsers =
      routes.some((route) => route.cors) &&
      cors({ allowMethods: methods, exposeHeaders: ["*"], maxAge: DAY / SECOND });

    // CORS precedes the limiter so that a browser can read a 429, but a preflight is counted first.
    if (allowBrowsers) router.on(methods, path, allowBrowsers);
    router.all(path, admit(features, routes));
    if (allowBrowsers) router.options(path, allowBrowsers);
    router.all(path, (context) => respond(context, methods));
  }
  router.all("*", admit(features, []), () => {
    throw new ApiError("NOT_FOUND", "There is no such route. /docs lists them all.");
  });
  router.onError(renderError);
  return router;
}

/** Fixed paths go first, so that `/scan/diff` is not taken for `/scan/{id}`. */
function routesByPath(features: readonly Feature[]): [path: string, routes: Route[]][] {
  const all = features.flatMap(({ routes, pages = [] }) => [...routes, ...pages]);
  const parameterCount = (path: string): number => path.split("{").length;
  return [...Map.groupBy(all, ({ path }) => path)].toSorted(
    ([first], [second]) => parameterCount(first) - parameterCount(second),
  );
}

/** Every response, an error too, gets its headers and one line in the log. */
async function stampAndLog(context: Context<App>, next: () => Promise<void>): Promise<void> {
  // Hono's own middleware would take the id from the client, and the ledger stores it.
  const requestId = crypto.randomUUID();
  context.set("requestId", requestId);
  await next();

  const exchange = context.get("exchange");
  const { headers, status } = context.res;
  headers.set("X-Request-Id", requestId);
  headers.set("X-Content-Type-Options", "nosniff");
  for (const [name, value] of exchange?.responseHeaders ?? []) headers.set(name, value);
  if (!headers.has("Cache-Control")) headers.set("Cache-Control", "no-store");

  if (!exchange?.services.settings.SERVICE_LOG_REQUESTS) return;
  logInfo("request", {
    requestId,
    method: context.req.method,
    // The URL can hold anything, so only the route's name is logged.
    route: context.get("route")?.name,
    status,
    error: context.get("errorCode"),
    durationMs: Date.now() - exchange.startedAt,
  });
}

/** Finds the route among those of the path, negotiates the version and counts the request against its address. */
function admit(features: readonly Feature[], routes: readonly Route[]): MiddlewareHandler<App> {
  return async (context, next) => {
    const request = context.req.raw;
    const method = request.method === "HEAD" ? "GET" : request.method;
    const route = routes.find((candidate) => candidate.method === method);
    context.set("route", route);
    await ensureMigrated(context.env);

    const exchange: Exchange = {
      services: servicesOf(context.env, features),
      request,
      url: new URL(request.url),
      requestId: context.get("requestId"),
      startedAt: Date.now(),
      responseHeaders: new Map(),
      waitUntil,
    };
    context.set("exchange", exchange);
    const isApi = exchange.url.pathname.startsWith("/api/") || (route !== undefined && !isPage(route));
    const apiVersion = isApi ? negotiateVersion(exchange) : CURRENT_VERSION;
    const counted = isApi ? await limitAddress(exchange, route) : { roomAt: 0 };
    if (apiVersion instanceof ApiError) throw apiVersion;
    context.set("arrival", { exchange, apiVersion, counted });
    await next();
  };
}

async function respond(context: Context<App>, methods: readonly string[]): Promise<Response> {
  const route = context.get("route");
  const arrival = context.get("arrival");
  if (!route) {
    arrival.exchange.responseHeaders.set("Allow", methods.join(", "));
    throw new ApiError("METHOD_NOT_ALLOWED", `This path takes ${methods.join(" or ")}.`);
  }
  const reply = await runRoute({ ...arrival, route, pathParams: context.req.param() });
  // A copy, because the headers of a fetched response or a redirect cannot be changed.
  if (reply instanceof Response) return new Response(reply.body, reply);
  return Response.json(reply, { status: route.status ?? 200 });
}

function renderError(thrown: Error, context: Context<App>): Response | Promise<Response> {
  const requestId = context.get("requestId");
  const error = toApiError(thrown, requestId);
  context.set("errorCode", error.code);
  const failed = { request: context.req.raw, requestId };
  return context.get("route")?.renderError?.(error, failed) ?? errorResponse(error, requestId);
}
