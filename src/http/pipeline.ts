import type { Services } from "../db/services.ts";
import { ApiError } from "../platform/errors.ts";
import { logInfo } from "../platform/log.ts";
import { allowEveryOrigin, preflightResponse } from "./cors.ts";
import { errorResponse, toApiError } from "./error-response.ts";
import type { Exchange } from "./exchange.ts";
import { limitAddress } from "./rate-limits.ts";
import { isPage, type Route } from "./route.ts";
import { runRoute } from "./run-route.ts";
import { CURRENT_VERSION, negotiateVersion } from "./versions.ts";

/** The routes that share a request's path, if any do, and the path's parameters. */
export interface Match {
  readonly routes: readonly Route[];
  readonly pathParams: Readonly<Record<string, string>>;
}

/** Answers one request. Whatever happens, the response has its headers and one line is logged. */
export async function serve(services: Services, request: Request, match: Match): Promise<Response> {
  const requestId = crypto.randomUUID();
  const exchange: Exchange = {
    services,
    request,
    url: new URL(request.url),
    requestId,
    startedAt: Date.now(),
    responseHeaders: new Map([
      ["X-Request-Id", requestId],
      ["X-Content-Type-Options", "nosniff"],
    ]),
  };
  const method = request.method === "HEAD" ? "GET" : request.method;
  const route = match.routes.find((candidate) => candidate.method === method);

  let error: ApiError | undefined;
  const response = await respond(exchange, route, match).catch((thrown: unknown) => {
    error = toApiError(thrown, requestId);
    return route?.renderError?.(error, exchange) ?? errorResponse(error, requestId);
  });
  for (const [name, value] of exchange.responseHeaders) response.headers.set(name, value);
  if (!response.headers.has("Cache-Control")) response.headers.set("Cache-Control", "no-store");

  if (services.settings.SERVICE_LOG_REQUESTS) {
    // The route's name stands for the URL, which can hold anything.
    const outcome = {
      status: response.status,
      error: error?.code,
      durationMs: Date.now() - exchange.startedAt,
    };
    logInfo("request", { requestId, method: request.method, route: route?.name, ...outcome });
  }
  return response;
}

async function respond(exchange: Exchange, route: Route | undefined, match: Match): Promise<Response> {
  if (match.routes.some(({ cors }) => cors)) allowEveryOrigin(exchange);
  const isApi = exchange.url.pathname.startsWith("/api/") || (route !== undefined && !isPage(route));
  const apiVersion = isApi ? negotiateVersion(exchange) : CURRENT_VERSION;
  const counted = isApi ? await limitAddress(exchange, route) : { roomAt: 0 };
  if (apiVersion instanceof ApiError) throw apiVersion;
  if (!route) return respondWithoutRoute(exchange, match.routes);

  const reply = await runRoute({ exchange, route, apiVersion, pathParams: match.pathParams, counted });
  // A copy, because the headers of a fetched response or a redirect cannot be changed.
  if (reply instanceof Response) return new Response(reply.body, reply);
  return Response.json(reply, { status: route.status ?? 200 });
}

function respondWithoutRoute(exchange: Exchange, routes: readonly Route[]): Response {
  if (routes.length === 0) throw new ApiError("NOT_FOUND", "There is no such route. /docs lists them all.");
  const methods = routes.map(({ method }) => method);
  if (exchange.request.method === "OPTIONS" && routes.some(({ cors }) => cors)) {
    return preflightResponse(exchange, methods);
  }
  exchange.responseHeaders.set("Allow", methods.join(", "));
  throw new ApiError("METHOD_NOT_ALLOWED", `This path takes ${methods.join(" or ")}.`);
}
