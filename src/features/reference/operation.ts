import type * as z from "zod";
import { isForeign, isPage, type Route } from "../../http/route.ts";
import { describeTerms } from "../../plans/entitlements.ts";
import { ERROR_CATALOG, type ErrorCode } from "../../platform/errors.ts";
import { asJson } from "./content.ts";
import { requestExampleOf } from "./examples/requests.ts";
import { jsonSchemaOf } from "./json-schema.ts";

const IDEMPOTENCY_HEADER = {
  "Idempotency-Key": "Replays the first answer for 24 hours, and draws nothing again.",
};

export function operationOf(route: Route, tag: string): object {
  const { name, summary, access, body = route.ownBody, headers, idempotent } = route;
  const headerMeanings = Object.entries({ ...(idempotent && IDEMPOTENCY_HEADER), ...headers });
  const bodySchema = body && jsonSchemaOf(body, isForeign(route) ? "foreign" : "input");
  return {
    operationId: name,
    summary,
    description: descriptionOf(route),
    tags: [tag],
    security: access === "open" ? [] : [{ apiKey: [] }, { bearer: [] }],
    parameters: [
      ...parametersOf(route.params, "path"),
      ...parametersOf(route.query, "query"),
      ...headerMeanings.map(([name, description]) => ({
        name,
        in: "header",
        description,
        schema: { type: "string" },
      })),
    ],
    requestBody: bodySchema && {
      required: !body.safeParse({}).success,
      content: asJson(bodySchema, requestExampleOf(name, bodySchema)),
    },
    responses: { [route.status ?? 200]: successOf(route), ...othersOf(route), ...failuresOf(route) },
  };
}

function descriptionOf({ description, access, requires, metered, limits }: Route): string {
  const sentences = [
    description,
    access === "admin" && "Takes the operator's admin token as its key.",
    typeof access !== "string" && `Roles: ${access.join(", ")}.`,
    requires && describeTerms(requires),
    metered && "Draws on the monthly quota.",
    limits?.perAddress && `${limits.perAddress} requests a minute for each IP address.`,
    typeof limits?.perKey === "number" && `${limits.perKey} requests a minute for each key.`,
    limits?.own &&
      "A valid key may get a rate limit of its own here, in place of the limit for its IP address.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function parametersOf(fields: z.ZodType | undefined, place: "path" | "query"): object[] {
  if (!fields) return [];
  const { properties = {}, required = [] } = jsonSchemaOf(fields, "input");
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    description: typeof schema === "object" ? schema.description : undefined,
    schema,
  }));
}

function successOf({ response, produces = [] }: Route): object {
  const others = Object.fromEntries(produces.map((type) => [type, { schema: { type: "string" } }]));
  return {
    description: "Success.",
    content: { ...(response && asJson(jsonSchemaOf(response, "output"))), ...others },
  };
}

function othersOf({ otherStatuses = {} }: Route): Record<number, object> {
  const others = Object.entries(otherStatuses).map(([status, description]) => {
    const content = Number(status) >= 400 ? asJson({ type: "object" }) : undefined;
    return [status, { description, content }];
  });
  return Object.fromEntries(others);
}

function failuresOf(route: Route): Record<number, object> {
  const byStatus = Map.groupBy(errorsOf(route), (code) => ERROR_CATALOG[code].status);
  const failures = [...byStatus].map(([status, codes]) => {
    const description = codes.map((code) => `\`${code}\`: ${ERROR_CATALOG[code].meaning}`).join(" ");
    const [example] = codes.map((error) => ({ ok: false, error, message: ERROR_CATALOG[error].meaning }));
    const content = route.renderError
      ? asJson({ type: "object" })
      : asJson({ $ref: "#/components/schemas/Error" }, example);
    return [status, { description, content }];
  });
  return Object.fromEntries(failures);
}

/** The errors that a route's declaration implies, and those that it names. */
export function errorsOf(route: Route): ErrorCode[] {
  const { path, access, params, body = route.ownBody, metered, idempotent, errors = [] } = route;
  const implied: [applies: unknown, codes: ErrorCode[]][] = [
    [
      path.startsWith("/api/") || access !== "open",
      ["UNSUPPORTED_API_VERSION", "RATE_LIMIT_EXCEEDED", "UNAVAILABLE"],
    ],
    [access !== "open", ["UNAUTHORIZED"]],
    [typeof access !== "string", ["FORBIDDEN"]],
    [!isPage(route), ["VALIDATION_ERROR"]],
    [params, ["NOT_FOUND"]],
    [body, ["PAYLOAD_TOO_LARGE"]],
    [metered, ["PLAN_LIMIT_EXCEEDED"]],
    [idempotent, ["CONFLICT", "IDEMPOTENCY_MISMATCH"]],
  ];
  const codes = implied.flatMap(([applies, codes]) => (applies ? codes : []));
  return [...new Set([...codes, ...errors, "INTERNAL_ERROR" as const])];
}
