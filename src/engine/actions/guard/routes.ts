import { wordSet } from "../../text/language/words.ts";
import { classifyHost } from "../http/address.ts";
import { type HttpRequest, parseRequest } from "../http/request.ts";
import { SAFE_METHODS } from "../http/route.ts";
import { type Impact, lasting } from "../operation/impact.ts";
import { isKnown } from "../shell/marks.ts";
import { WRITE_ROUTES } from "./routes.generated.ts";
import { HARMLESS_ROUTES, KEY, SERVER_PORT, TELLING_ROUTES } from "./surface.ts";

const HARMLESS = wordSet(HARMLESS_ROUTES);
const TELLING = wordSet(TELLING_ROUTES);
const OWN_VARIABLE = /\b(?:GATEHOUSE_(?:URL|KEY)|SERVICE_ADMIN_TOKEN)\b/;
const BEFORE_ROUTE = new RegExp(`:${SERVER_PORT}(?:/api)?(?:/v2)?/?(.)`);

/** A server may be mounted under a prefix, so a route is known by how the path ends. */
const CHANGING_ROUTES = Object.entries(WRITE_ROUTES).map(([name, { method, path }]) => ({
  name,
  method,
  segments: path.split("/").slice(1),
}));

/** Whether this is the name of an SDK method that changes or unlocks the guard. */
export function isGuardedOperation(name: string): boolean {
  return !HARMLESS.has(name) && CHANGING_ROUTES.some((route) => route.name === name);
}

/** Whether a command or a script has the server's address or a key to it. */
export function namesServer(text: string): boolean {
  return OWN_VARIABLE.test(text) || KEY.test(text);
}

/** Whether this URL, which may hold marks, is at the local server's port and leaves the route open. */
export function hidesRoute(url: string): boolean {
  const next = BEFORE_ROUTE.exec(url)?.[1];
  return next !== undefined && (!isKnown(next) || next === "{" || next === "[");
}

/** What a request would do to Gatehouse itself, if it is meant for Gatehouse and would change or unlock it. */
export function readGuardRoute(written: HttpRequest): Impact[] {
  // The server knows no header or parameter that overrides the method.
  const method = (written.method ?? (written.body ? "POST" : "GET")).trim().toUpperCase();
  const request = SAFE_METHODS.has(method) ? undefined : parseRequest(written);
  if (!request) return [];

  const { url, host, path, headers } = request;
  const name = routeAt(method, path);
  const isCertain =
    written.namesGuard === true || host.includes("gatehouse") || headers.some(([, value]) => KEY.test(value));
  // Other servers use the port and the header too, so these count only with a real route.
  const isLikely =
    classifyHost(host) !== "public" &&
    (url.port === SERVER_PORT || headers.some(([header]) => header.toLowerCase() === "x-api-key"));
  const isGuarded =
    name === undefined ? isCertain : !HARMLESS.has(name) && (isCertain || isLikely || TELLING.has(name));
  return isGuarded ? [lasting("write", "other", `${method} ${path}`, "guard_settings")] : [];
}

function routeAt(method: string, path: string): string | undefined {
  const given = path.split("/").filter((segment) => segment !== "");
  const isWord = /^[A-Z]+$/.test(method);
  return CHANGING_ROUTES.find(({ method: own, segments }) => {
    const end = given.slice(-segments.length);
    const fits = segments.every(
      (segment, at) => segment === end[at] || (segment.startsWith("{") && at < end.length),
    );
    return fits && (own === method || !isWord);
  })?.name;
}
