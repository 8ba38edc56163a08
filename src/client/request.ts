import { stringifyJson } from "../json/exact.ts";
import type { RouteEntry } from "./operations.ts";

export interface Placed {
  /** The path with its query string. */
  readonly target: string;
  readonly body: string | undefined;
}

/** Puts each field of a method's input where its route reads it: the path, the query or the body. */
export function place(route: RouteEntry, input: object): Placed {
  const fields = new Map<string, unknown>(Object.entries(input));
  const take = (name: string): unknown => {
    const value = fields.get(name);
    fields.delete(name);
    return value;
  };
  const path = route.path.replace(/\{(\w+)\}/g, (_, name: string) => segmentOf(name, take(name)));

  const query = new URLSearchParams();
  for (const name of route.method === "GET" ? [...fields.keys()] : (route.query ?? [])) {
    for (const value of [take(name) ?? []].flat()) {
      query.append(name, value instanceof Date ? value.toISOString() : String(value));
    }
  }
  const hasBody = route.method !== "GET" && (route.method !== "DELETE" || fields.size > 0);
  const search = query.toString();
  return {
    target: search ? `${path}?${search}` : path,
    body: hasBody ? stringifyJson(Object.fromEntries(fields)) : undefined,
  };
}

function segmentOf(name: string, value: unknown): string {
  const text = String(value ?? "");
  // A URL resolves these away, and the call would reach another route.
  if (/^\.{0,2}$/.test(text)) throw new TypeError(`${name} must be an id, not "${text}".`);
  return encodeURIComponent(text);
}
