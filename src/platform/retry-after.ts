import { SECOND } from "./clock.ts";

/** The wait that a reply asks for, in milliseconds. `Retry-After` is in seconds or a date. */
export function requestedWait({ headers }: Pick<Response, "headers">): number | undefined {
  const text = headers.get("retry-after");
  if (!text) return undefined;
  const wait = Number.isNaN(Number(text)) ? Date.parse(text) - Date.now() : Number(text) * SECOND;
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}
