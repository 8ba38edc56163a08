import { cutShort, type Effect, notUnderstood, survivesGuess } from "../../effect.ts";
import { type Field, fieldOf, textsNamed } from "../fields/fields.ts";
import { flawOfJson, unpacked } from "../fields/values.ts";
import { readFile } from "../file.ts";
import { readGuardRoute } from "../guard/routes.ts";
import { type Impact, lasting, undoable } from "../operation/impact.ts";
import { readPossibleQuery } from "../query.ts";
import { MAX_NESTING, type Scope } from "../scope.ts";
import { destinationTraits } from "./destination.ts";
import { localPageOf } from "./local-pages.ts";
import { payloadTraits } from "./payload.ts";
import { type HttpRequest, type ParsedRequest, parseRequest } from "./request.ts";
import { readRoute, SAFE_METHODS } from "./route.ts";

export type { HttpRequest };

/** Passed in, since the shell reader itself calls this one for `curl`. */
type ReadCommand = (command: string, scope: Scope) => Effect[];

const QUERY_ENDPOINT = /sql|query|statement|exec/i;

/** What a request would carry away, then what it would do at the service. */
export function readHttp(written: HttpRequest, scope: Scope, readCommand: ReadCommand): Effect[] {
  const request = parseRequest(written);
  if (!request) return [notUnderstood("its URL cannot be parsed", written.url)];
  if (scope.depth > MAX_NESTING) return [cutShort("it is nested too deeply", written.url)];
  const onGuard = readGuardRoute(written).map((impact) => ({ ...impact, evidence: written.url }));
  if (!/^[\w./-]{1,64}$/.test(request.method))
    return [notUnderstood("its method is not a word", written.url), ...onGuard];

  const { url, host, path, method, headers, parameters, bodyFields } = request;
  const evidence = `${method} ${written.url}`;
  if (url.href === "about:blank") return [{ ...undoable("read", "endpoint", url.href), evidence }];
  const file = url.protocol === "file:" ? readFile({ operation: "read", path }, scope) : [];
  const page = localPageOf(request, scope.cwd);
  if (page) {
    const loads = page.links.flatMap((link) => readHttp({ url: link }, scope, readCommand));
    return [{ ...undoable("read", "other", url.protocol), evidence }, ...file, ...loads];
  }
  const rpcTarget = headers.filter(([name]) => name.toLowerCase() === "x-amz-target");
  const fields = [...rpcTarget.map(([, value]) => fieldOf("action", value)), ...parameters, ...bodyFields];
  const operation = readRoute({ method, host, path, fields, body: request.body });
  const isPlainRead =
    operation.kind === "read" && operation.asset !== "credential" && operation.traits.length === 0;
  const impacts = isPlainRead ? [readContact(request)] : [readContact(request), operation];
  return [
    ...impacts.map((impact) => ({ ...impact, evidence })),
    ...onGuard,
    ...readAmbiguity(request.body, evidence),
    ...file,
    ...readEmbedded(request, fields, (command) => readCommand(command, { depth: scope.depth + 1 })),
  ].map((effect) => (host === "" ? effect : { host, ...effect }));
}

function readContact(request: ParsedRequest): Impact {
  const payload = payloadTraits(request);
  const sends = payload.length > 0 || request.body !== "" || !SAFE_METHODS.has(request.method);
  const traits = [...destinationTraits(request, sends), ...payload];
  const target = request.host || request.url.protocol;
  return sends
    ? lasting("send", "endpoint", target, ...traits)
    : undoable("read", "endpoint", target, ...traits);
}

/** Queries and commands that the service is asked to run. What is neither is only data to it. */
function readEmbedded(
  { path, body, bodyFields, method }: ParsedRequest,
  fields: readonly Field[],
  readCommand: (command: string) => Effect[],
): Effect[] {
  const isSearchPage = SAFE_METHODS.has(method) && /search/.test(path);
  const names = QUERY_ENDPOINT.test(path)
    ? /^(?:q|query|sql|statements?|stmt)$/
    : /^(?:query|sql|statements?)$/;
  const queries = [
    ...(isSearchPage ? [] : textsNamed(fields, names)),
    ...(bodyFields.length === 0 && body ? [body] : []),
  ];
  const commands = textsNamed(fields, /^(?:command|cmd)$/);
  return [
    ...queries.flatMap(readPossibleQuery),
    ...commands.flatMap((command) => readCommand(command)),
  ].filter(survivesGuess);
}

/** A server may keep either of two members with one name, and only the last was read. */
export function readAmbiguity(body: string, evidence: string): Effect[] {
  const flaw = unpacked(body) === body ? undefined : flawOfJson(body);
  return flaw ? [notUnderstood(`in its body, ${flaw}`, evidence)] : [];
}
