import { errorBody } from "../../http/error-response.ts";
import type { Feature } from "../../http/feature.ts";
import { CURRENT_VERSION, VERSIONING_GUIDE } from "../../http/versions.ts";
import { MAX_JSON_DEPTH } from "../../json/strict.ts";
import { eventOperations } from "./events.ts";
import { jsonSchemaOf } from "./json-schema.ts";
import { operationOf } from "./operation.ts";

const INTRODUCTION = `The service that an AI agent asks before it acts.

Send your key in \`x-api-key\` or as a bearer token. Bodies are JSON, up to 1 MiB and ${MAX_JSON_DEPTH} levels deep.
An unknown field or query parameter, or a name given twice, is a 400. An integer keeps all its digits, and a
decimal with more digits than a double holds becomes a string of those digits. Enums ignore letter case and outer
spaces, and \`null\` stands for an absent optional field.

An error is \`{ok: false, error, message}\`. No 4xx draws quota, and another account's id is a 404. Every response has
an \`X-Request-Id\`, and \`x-ratelimit-*\` describes the rate window: on a 429, the one that refused.

Lists are newest first and take \`limit\` and \`cursor\`. [Pin a version](${VERSIONING_GUIDE}) in production.`;

/** The OpenAPI 3.1 document, made from the routes' declarations and the event catalogue. */
export function openApiDocument(features: readonly Feature[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const feature of features) {
    for (const route of feature.routes) {
      paths[route.path] = {
        ...paths[route.path],
        [route.method.toLowerCase()]: operationOf(route, feature.name),
      };
    }
  }
  const headings = features.filter(({ routes }) => routes.length > 0).map(({ name }) => name);
  return {
    openapi: "3.1.0",
    info: {
      title: "Gatehouse",
      version: CURRENT_VERSION.version,
      description: INTRODUCTION,
      license: { name: "Apache-2.0", identifier: "Apache-2.0" },
    },
    tags: [...new Set(headings)].map((name) => ({ name })),
    paths,
    webhooks: eventOperations(),
    components: {
      schemas: { Error: jsonSchemaOf(errorBody, "output") },
      securitySchemes: {
        apiKey: { type: "apiKey", in: "header", name: "x-api-key" },
        bearer: { type: "http", scheme: "bearer" },
      },
    },
  };
}
