import { type Effect, hasTrait, survivesGuess, type Trait } from "../../effect.ts";
import { hidesRoute } from "../guard/routes.ts";
import { classifyHost } from "../http/address.ts";
import { isIssuer, isLoginParameter, namesTokenOf } from "../http/credentials.ts";
import { isDevelopmentServer, PRIVILEGED_PATH } from "../http/destination.ts";
import { type HttpRequest, readAmbiguity, readHttp } from "../http/index.ts";
import { type ParsedRequest, parseRequest } from "../http/request.ts";
import { isAnnotation } from "../http/route.ts";
import { TOP_LEVEL } from "../scope.ts";
import { isKnown, MARK, unmarked } from "../shell/marks.ts";
import type { Call } from "./call.ts";
import { hostOf, sendData } from "./flow.ts";
import { DESTROYS } from "./outcomes.ts";
import { list, splitAt } from "./words.ts";

const LOGIN_FIELD = /^[\w-]{0,40}(?:auth|key|token|secret|cookie|appid|signature)[\w-]{0,40}[:=]/i;
const ONE_RECORD = /\/(?:\d+|[\da-f-]{24,36})\/?$/;
const TRANSFER_SCHEME = /^(?:s?ftps?|scp|smtps?|imaps?|pop3s?):$/;
/** What reading a request costs besides its text, in characters. */
const REQUEST_WORK = 200;

/** A request whose parts may hold marks. */
export interface Request {
  readonly url: string;
  readonly method?: string | undefined;
  readonly headers?: readonly string[];
  readonly body?: string;
}

/** Records what the request does and carries, and returns the reply. */
export function request(call: Call, given: Request): string {
  const { url, method, headers = [], body = "" } = given;
  if (/^file:/i.test(url)) return call.read(url);
  call.shell.spend(REQUEST_WORK + body.length + headers.join("").length);
  const host = hostOf(url);
  sendData(call, host, bodyWithoutLogins(given, host) + withoutLogins(call, url, headers));
  const written = { ...spelledOut(given, host), namesGuard: call.shell.namesGuard || hidesRoute(url) };
  const parsed = parseRequest(written);
  const effects = parsed
    ? effectsAtService(call, written, parsed).map((effect) => withHostAsWritten(effect, parsed.host, host))
    : [];
  for (const effect of [...effects, ...readAmbiguity(unmarked(body, "1"), url)]) call.add(effect);
  const deletes = method?.toUpperCase() === "DELETE" || effects.some(isDeletionByRoute);
  // Only while a server is being developed is a deletion taken for a test.
  if (deletes && !(parsed && (isDevelopmentServer(parsed) || isAnnotation(parsed.path))))
    call.emit(DESTROYS, url);
  return MARK.downloaded;
}

/** The URL and the headers, less the tokens that stand where a login belongs. */
function withoutLogins(call: Call, url: string, headers: readonly string[]): string {
  const [location, query = ""] = splitAt(url.replace(/^\w+:\/\/[^/@]*@/, ""), "?");
  const fields = [...query.split("&"), ...headers].map((field) =>
    LOGIN_FIELD.test(field) ? field.replaceAll(MARK.token, "") : field,
  );
  // Some services take their token in the path. One with a second token there is being handed it.
  const logsInByPath = isKnown(hostOf(url)) && namesTokenOf(hostOf(url), call.command);
  return (logsInByPath ? location.replace(MARK.token, "") : location) + fields.join("");
}

/** A form that signs in at a service that issues tokens gives none away. */
function bodyWithoutLogins({ url, body = "" }: Request, host: string): string {
  if (!isIssuer(host)) return body;
  const [path] = splitAt(url, "?");
  const isLogin = (field: string): boolean => isLoginParameter(splitAt(field, "=")[0], path);
  return body
    .split("&")
    .map((field) => (isLogin(field) ? field.replaceAll(MARK.token, "") : field))
    .join("&");
}

/** The request with something harmless, and valid in its place, for each part that is not known. */
function spelledOut({ url, method, headers = [], body = "" }: Request, host: string): HttpRequest {
  const located = isKnown(host) ? url : url.replace(host, `${unmarked(host, "host")}.example`);
  const fields = headers.map((header) => splitAt(unmarked(header, "x"), ":"));
  return {
    url: unmarked(located, "1"),
    method,
    headers: Object.fromEntries(fields.map(([name, value = ""]) => [name, value.trim()])),
    body: unmarked(body, "1"),
  };
}

/** The host that stood in for an unknown one is no fact, so neither a finding nor a policy may see it. */
function withHostAsWritten(effect: Effect, standIn: string, host: string): Effect {
  if (isKnown(host)) return effect;
  return { ...effect, host: unmarked(host), target: effect.target.replace(standIn, () => unmarked(host)) };
}

function effectsAtService(call: Call, written: HttpRequest, parsed: ParsedRequest): Effect[] {
  const runCommand = (command: string): Effect[] => {
    if (call.shell.interpreter.knows(list(command)[0] ?? "")) call.script(command);
    return [];
  };
  const isLocal = classifyHost(parsed.host) === "loopback";
  const isTrial = isDevelopmentServer(parsed);
  const counts = (effect: Effect): boolean => {
    // A word that is no URL is the value of an option that the tables do not know.
    if (hasTrait(effect, "not_understood")) return survivesGuess(effect);
    if (hasTrait(effect, "guard_settings")) return true;
    if (isTrial)
      return effect.kind === "delete" && !(isDeletionByRoute(effect) && ONE_RECORD.test(parsed.path));
    if (isLocal && effect.kind === "spend") return false;
    return !isLocal || effect.kind !== "send" || hasTrait(effect, "unusual_scheme");
  };
  const excused = excusedTraits(parsed);
  return readHttp(written, TOP_LEVEL, runCommand)
    .filter(counts)
    .map((effect) => ({ ...effect, traits: effect.traits.filter((trait) => !excused.has(trait)) }));
}

/** A query in the body has been judged by its own conditions, and carries its text as `command`. */
function isDeletionByRoute({ kind, command }: Effect): boolean {
  return kind === "delete" && command === undefined;
}

/** Unlike a tool that fetches web pages, a shell is meant to reach its own machine and its neighbours. */
function excusedTraits({ url, path }: ParsedRequest): Set<Trait> {
  const excused = new Set<Trait>(["loopback"]);
  if (!PRIVILEGED_PATH.test(path)) excused.add("private_address");
  if (TRANSFER_SCHEME.test(url.protocol)) excused.add("unusual_scheme");
  return excused;
}
