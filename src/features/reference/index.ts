import * as z from "zod";
import rapidoc from "../../../node_modules/rapidoc/dist/rapidoc-min.js";
import type { Feature } from "../../http/feature.ts";
import { type Route, route } from "../../http/route.ts";
import { VERSIONING_GUIDE } from "../../http/versions.ts";
import { openApiDocument } from "./openapi.ts";
import { REFERENCE_SCRIPT, referencePage, versioningPage } from "./pages.ts";

const CACHED_BRIEFLY = { "Cache-Control": "public, max-age=300" };

function openApiRoute(features: () => readonly Feature[]): Route {
  // Built at the first request: an isolate has only a second to start.
  let document: string | undefined;
  return route({
    name: "getOpenApi",
    method: "GET",
    path: "/openapi.json",
    summary: "Read this API's OpenAPI document",
    access: "open",
    response: z.looseObject({ openapi: z.string() }),
    handle() {
      document ??= JSON.stringify(openApiDocument(features()));
      return new Response(document, { headers: { "Content-Type": "application/json", ...CACHED_BRIEFLY } });
    },
  });
}

const getReference = route({
  name: "getReference",
  method: "GET",
  path: "/docs",
  summary: "Browse and try the API",
  access: "open",
  produces: ["text/html"],
  handle: referencePage,
});

const getReferenceScript = route({
  name: "getReferenceScript",
  method: "GET",
  path: REFERENCE_SCRIPT,
  summary: "Load the script of the reference page",
  access: "open",
  produces: ["text/javascript"],
  handle: () =>
    new Response(rapidoc, {
      headers: { "Content-Type": "text/javascript; charset=utf-8", ...CACHED_BRIEFLY },
    }),
});

const getVersioningGuide = route({
  name: "getVersioningGuide",
  method: "GET",
  path: VERSIONING_GUIDE,
  summary: "Read how to pin a version and how to move to the current one",
  access: "open",
  produces: ["text/html"],
  handle: versioningPage,
});

export function referenceOf(features: () => readonly Feature[]): Feature {
  return {
    name: "Reference",
    routes: [openApiRoute(features), getReference, getReferenceScript, getVersioningGuide],
  };
}
