import { Hono } from "hono";
import { ensureMigrated } from "../db/migrate.ts";
import { servicesOf } from "../db/services.ts";
import { writeBigIntsAsJson } from "../platform/bigint-json.ts";
import type { Env } from "../platform/env.ts";
import { errorResponse, toApiError } from "./error-response.ts";
import type { Feature } from "./feature.ts";
import { serve } from "./pipeline.ts";

export function createRouter(features: readonly Feature[]): Hono<{ Bindings: Env }> {
  writeBigIntsAsJson();
  const router = new Hono<{ Bindings: Env }>({ strict: false });
  router.use(async ({ env }, next) => {
    await ensureMigrated(env);
    await next();
  });

  const byPath = Map.groupBy(
    features.flatMap(({ routes, pages = [] }) => [...routes, ...pages]),
    ({ path }) => path,
  );

  // Fixed paths go first, so that `/scan/diff` is not taken for `/scan/{id}`.
  const parameterCount = (path: string): number => path.split("{").length;
  const paths = [...byPath].toSorted(([first], [second]) => parameterCount(first) - parameterCount(second));
  for (const [path, routes] of paths) {
    router.all(path.replaceAll(/\{(\w+)\}/g, ":$1"), ({ env, req }) =>
      serve(servicesOf(env, features), req.raw, { routes, pathParams: req.param() }),
    );
  }
  router.notFound(({ env, req }) =>
    serve(servicesOf(env, features), req.raw, { routes: [], pathParams: {} }),
  );

  // Only what precedes the pipeline ends up here, such as settings that cannot be read.
  router.onError(async (fault, { req }) => {
    const requestId = crypto.randomUUID();
    const error = toApiError(fault, requestId);
    const route = byPath.get(req.path)?.find(({ method }) => method === req.method);
    const response =
      (await route?.renderError?.(error, { request: req.raw, requestId })) ?? errorResponse(error, requestId);
    response.headers.set("X-Request-Id", requestId);
    return response;
  });
  return router;
}
