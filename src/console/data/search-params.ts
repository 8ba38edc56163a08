import { useLocation } from "preact-iso/router";

export type Params = Readonly<Record<string, string | undefined>>;

/** Filters live in the address, so that a view can be shared and survives a reload. */
export function useSearchParams(): [Params, (changes: Params) => void] {
  const { path, query, route } = useLocation();
  return [query, (changes) => route(withParams(path, { ...query, ...changes }), true)];
}

export function withParams(path: string, params: Params): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A parameter's value, if it is one of those that mean something. */
export function oneOf<Value extends string>(values: readonly Value[], given: unknown): Value | undefined {
  return values.find((value) => value === given);
}

/** `pathTo("decisions", id)` is `/console/decisions/ID`. */
export function pathTo(...segments: string[]): string {
  return ["/console", ...segments.map(encodeURIComponent)].join("/");
}
