import * as z from "zod";
import { readJsonBody } from "./body.ts";
import { isForeign, isPage, type Route } from "./route.ts";
import { closed, invalidAt, validate } from "./validate.ts";

// Every field and parameter of a request either reaches the handler or is refused.

const NOTHING = z.object({});

export interface Input {
  readonly query: unknown;
  readonly body: unknown;
}

/** The body as it was sent. One for a route that takes none is read too, in order to be refused. */
export async function readSentBody(request: Request, route: Route): Promise<unknown> {
  const isUnexpected = request.body !== null && !isForeign(route);
  return route.body || isUnexpected ? readJsonBody(request) : undefined;
}

export function inputOf(route: Route, { searchParams }: URL, sentBody: unknown): Input {
  const { query = NOTHING, body = NOTHING } = route;
  if (isForeign(route) || takesCacheBusters(route)) {
    return {
      query: validate(query, Object.fromEntries(searchParams)),
      body: route.body && validate(route.body, sentBody),
    };
  }

  const sentQuery = parametersOf(searchParams, query);
  refuseMisplaced(sentQuery, query, body, "body");
  refuseMisplaced(sentBody, body, query, "query");
  return {
    query: validate(closed(query), sentQuery, "query parameter"),
    body: validate(closed(body), sentBody === undefined ? {} : sentBody, "body field"),
  };
}

/** Browsers and image proxies add parameters to a page or an image that anyone may load. */
function takesCacheBusters(route: Route): boolean {
  return isPage(route) || (route.access === "open" && route.method === "GET" && !route.response);
}

/**
 * A known parameter that is given as nothing counts as not given, as forms have it. An id is the exception:
 * a script's unset variable would turn a request about one agent or customer into one about all.
 */
function parametersOf(searchParams: URLSearchParams, schema: z.ZodType): Record<string, string> {
  const sent = new Map<string, string>();
  for (const [name, value] of searchParams) {
    if (sent.has(name)) throw invalidAt([name], "is given twice");
    if (value === "" && name.endsWith("Id")) throw invalidAt([name], "must not be empty");
    sent.set(name, value);
  }
  const known = namesOf(schema);
  return Object.fromEntries([...sent].filter(([name, value]) => value !== "" || !known.includes(name)));
}

function refuseMisplaced(sent: unknown, here: z.ZodType, there: z.ZodType, place: string): void {
  if (typeof sent !== "object" || sent === null) return;
  const misplaced = namesOf(there).find((name) => Object.hasOwn(sent, name) && !namesOf(here).includes(name));
  if (misplaced) throw invalidAt([misplaced], `is in the wrong place. Send it in the ${place}`);
}

function namesOf(schema: z.ZodType): string[] {
  if (schema instanceof z.ZodPipe) return namesOf(schema.in as z.ZodType);
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
}
