import * as z from "zod";
import { EVENT_CATALOG, EVENT_KINDS } from "../../src/events/catalog.ts";
import { approvalSchema } from "../../src/features/approvals/view.ts";
import { scanSchema, scanSummarySchema } from "../../src/features/assurance/scans/view.ts";
import { authorizationSchema, findingSchema, metaSchema } from "../../src/features/decisions/answers.ts";
import { actionSchema } from "../../src/features/decisions/requests.ts";
import { entrySchema } from "../../src/features/evidence/log/entry.ts";
import { policySchema } from "../../src/features/policies/schemas.ts";
import { jsonSchemaOf } from "../../src/features/reference/json-schema.ts";
import { errorBody } from "../../src/http/error-response.ts";
import type { Route } from "../../src/http/route.ts";
import { CURRENT_VERSION } from "../../src/http/versions.ts";
import { checkSchema } from "../../src/proof/checks.ts";
import { receiptSchema } from "../../src/proof/receipt.ts";
import { printComment, printType } from "./print-type.ts";

const BANNER = "// Generated from the routes' declarations by `npm run generate:client`. Do not edit.\n";

/** The types that are exported by name. Each may use those before it. */
const NAMED_TYPES: Record<string, z.ZodType> = {
  ErrorCode: errorBody.shape.error,
  Decision: authorizationSchema.shape.decision,
  RiskLevel: authorizationSchema.shape.riskLevel,
  EventKind: z.enum(EVENT_KINDS),
  Action: actionSchema,
  Finding: findingSchema,
  Check: checkSchema,
  Receipt: receiptSchema,
  DecisionMeta: metaSchema,
  Authorization: authorizationSchema,
  Approval: approvalSchema,
  LogEntry: entrySchema,
  Policy: policySchema,
  ScanSummary: scanSummarySchema,
  Scan: scanSchema,
};

const names = new Map<string, string>();
const NAMED_DEFINITIONS = Object.entries(NAMED_TYPES).map(([name, schema]) => {
  const type = typeOf(schema, "output");
  names.set(type, name);
  return `export type ${name} = ${type};`;
});

/** The SDK's generated files, by their paths from the root. */
export function renderClient(routes: readonly Route[]): Record<string, string> {
  const byName = routes.toSorted((first, second) => (first.name < second.name ? -1 : 1));
  return {
    "src/client/routes.generated.ts": renderRoutes(byName),
    "src/client/types.generated.ts": renderTypes(byName),
  };
}

function renderRoutes(routes: readonly Route[]): string {
  const rows = routes.map((route) => {
    const { name, method, path, query, idempotent, response } = route;
    const row = {
      method,
      path,
      query: query && method !== "GET" ? fieldsOf(query) : undefined,
      idempotent,
      items: itemsOf(route),
      raw: response ? undefined : true,
    };
    return `  ${name}: ${JSON.stringify(row).replace(/"(\w+)":/g, "$1:")},`;
  });
  return `${BANNER}
export const API_VERSION = "${CURRENT_VERSION.version}";

export const ROUTES = {
${rows.join("\n")}
} as const;
`;
}

function renderTypes(routes: readonly Route[]): string {
  const events = EVENT_KINDS.map((kind) => `  "${kind}": ${typeOf(EVENT_CATALOG[kind].data, "output")};`);
  const operations = routes.map(
    (route) => `  ${printComment(`${route.summary}. \`${route.method} ${route.path}\``)}
  ${route.name}: {
    input: ${inputOf(route)};
    output: ${route.response ? typeOf(route.response, "output") : "Response"};
  };`,
  );
  return `${BANNER}
type NoFields = Record<string, never>;
${NAMED_DEFINITIONS.join("\n")}

export interface EventData {
${events.join("\n")}
}

export interface Operations {
${operations.join("\n")}
}
`;
}

function typeOf(schema: z.ZodType, io: "input" | "output"): string {
  return printType(jsonSchemaOf(schema, io), { io, named: (type) => names.get(type) ?? type });
}

/** A method takes one object, which holds the path's, the query's and the body's fields. */
function inputOf({ name, params, query, ownBody, body = ownBody }: Route): string {
  const inQuery = fieldsOf(query);
  const twice = [...fieldsOf(params), ...fieldsOf(body)].find((field) => inQuery.includes(field));
  if (twice) throw new Error(`${name} takes "${twice}" in two places, which the SDK cannot tell apart.`);

  const types = [params, query, body].flatMap((part) => (part ? [typeOf(part, "input")] : []));
  const objects = types.map((type) => (type === "unknown" ? "object" : type));
  return (objects.length > 1 ? objects.map((type) => `(${type})`) : objects).join(" & ") || "NoFields";
}

function fieldsOf(schema: z.ZodType | undefined): string[] {
  return schema ? Object.keys(jsonSchemaOf(schema, "input").properties ?? {}) : [];
}

/** The field that a paged answer's `nextCursor` continues: the first list that it declares. */
function itemsOf({ query, response }: Route): string | undefined {
  if (!response || !fieldsOf(query).includes("cursor")) return undefined;
  const fields = Object.entries(jsonSchemaOf(response, "output").properties ?? {});
  return fields.find(([, field]) => typeof field === "object" && field.type === "array")?.[0];
}
