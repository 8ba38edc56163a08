import { isRecord, type Members, stringIn } from "../../../json/values.ts";
import { type Effect, notUnderstood, type Trait } from "../../effect.ts";
import { wordSet } from "../../text/language/words.ts";
import { type Field, fieldsOf } from "../fields/fields.ts";
import { serialized, stringsOf, unpacked } from "../fields/values.ts";
import { readGuardRoute } from "../guard/routes.ts";
import { PRIVILEGED_PATH } from "../http/destination.ts";
import { readHttp } from "../http/index.ts";
import { parseRequest } from "../http/request.ts";
import { readRoute } from "../http/route.ts";
import { readShell } from "../shell/index.ts";
import { type Call, isNamed, readEach } from "./call.ts";

const BODIES = ["body", "data", "json", "payload", "form", "content"];
const METHODS = ["delete", "put", "patch", "post"];
const HTTP_CLIENTS = wordSet("http https request curl");
const BROWSERS = wordSet("browser navigate playwright puppeteer chrome");
const BARE_NAME = /^(\d*[a-z][\w-]*)(?:\/[\w.-]+)?$/i;

/** The HTTP reader opens these itself, knowing that they are data for another machine. */
export function isPartOfRequest({ name, holder }: Field): boolean {
  return typeof holder.url === "string" && (name === "headers" || BODIES.includes(name));
}

export function readUrlField({ name, value, holder }: Field, call: Call): Effect[] {
  const urls = stringsOf(unpacked(value));
  const isMain = name === "url";
  if (!urls)
    return isMain && !(isRecord(value) && "url" in value)
      ? [notUnderstood("its url is not text", call.name)]
      : [];
  if (!isMain && name !== "endpoint" && name !== "uri") return urls.flatMap((url) => readLink(url, call));

  const method = holder.method ?? METHODS.find((verb) => call.words.has(verb));
  const headers = headersOf(holder.headers);
  if (!isMethod(method))
    return [
      notUnderstood("its method is not a word", call.name),
      ...readEach(urls, call, (url) => readLink(url, call)),
    ];
  if (!headers) return [notUnderstood("its headers are not names with values", call.name)];
  // Each URL of a long list would have the same body read again.
  const shared = { headers, body: bodyOf(holder) };
  return readEach(urls, call, (url, index) => {
    if (/^\/(?!\/)/.test(url)) return readApiPath(url, method ?? "GET", index === 0 ? holder : {});
    const request = index === 0 ? { url: withParameters(url, holder), method, ...shared } : { url, method };
    if (!isMain && !/^https?:/i.test(url)) return [];
    const excused = method === undefined && shared.body === "" ? excusedTraitOf(url, call) : undefined;
    return readHttp(request, call.scope, readShell).map((effect) => ({
      ...effect,
      traits: effect.traits.filter((trait) => trait !== excused),
    }));
  });
}

/** What is no concern when this tool merely opens this URL. */
function excusedTraitOf(url: string, call: Call): Trait | undefined {
  if (isNamed(call, HTTP_CLIENTS) || PRIVILEGED_PATH.test(parseRequest({ url })?.path ?? ""))
    return undefined;
  if (isBareName(url)) return "private_address";
  // A browser is how an agent looks at the application that it is building.
  return isNamed(call, BROWSERS) && parseRequest({ url })?.url.port ? "loopback" : undefined;
}

/** Tools take `owner/repository` or `back` in place of a URL. A number such as `0xa000001` is an address, though. */
function isBareName(url: string): boolean {
  const name = BARE_NAME.exec(url)?.[1]?.toLowerCase();
  return name !== undefined && parseRequest({ url })?.host === name;
}

function isMethod(method: unknown): method is string | undefined {
  return method === undefined || (typeof method === "string" && /^[\w ./-]{1,64}$/.test(method));
}

/** A URL among the other arguments, which the tool may fetch. */
export function readLink(url: string, call: Call): Effect[] {
  return /^(?:https?|ftp|gopher|dict|file):\/\/\S+$/i.test(url)
    ? readHttp({ url }, call.scope, readShell)
    : [];
}

/** A route of a service that the tool itself knows. */
export function readApiPath(path: string, method: string, holder: Members): Effect[] {
  const route = { method: method.toUpperCase(), host: "", path: path.split("?")[0] ?? "" };
  const fields = fieldsOf(unpacked(bodyOf(holder)));
  const impacts = [
    readRoute({ ...route, fields }),
    ...readGuardRoute({ method, url: `service.example${path}` }),
  ];
  return impacts.map((impact) => ({ ...impact, evidence: `${route.method} ${path}` }));
}

function bodyOf(holder: Members): string {
  const parts = BODIES.map((name) => holder[name]).filter((part) => part !== undefined && part !== null);
  return parts.map(serialized).join("\n");
}

function withParameters(url: string, holder: Members): string {
  const parameters = holder.params ?? holder.query;
  if (!isRecord(parameters)) return url;
  const pairs = Object.entries(parameters).map(([name, value]): [string, string] => [
    name,
    serialized(value),
  ]);
  return `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams(pairs)}`;
}

/** From an object, lines of `Name: value`, or a list of pairs. Repeated headers are joined, as HTTP allows. */
function headersOf(value: unknown): Record<string, string> | undefined {
  const given = unpacked(value ?? {});
  const listed = typeof given === "string" ? given.split(/\r?\n/) : given;
  const items = isRecord(listed) ? Object.entries(listed) : listed;
  if (!Array.isArray(items)) return undefined;
  const headers = new Map<string, string>();
  for (const [name, text] of items.map(pairOf)) {
    headers.set(name, headers.has(name) ? `${headers.get(name)}, ${text}` : text);
  }
  return Object.fromEntries(headers);
}

function pairOf(item: unknown): [name: string, value: string] {
  if (Array.isArray(item)) return [serialized(item[0]), item.slice(1).map(serialized).join(", ")];
  const name = isRecord(item) ? stringIn(item, "name", "key") : undefined;
  if (isRecord(item) && name) return [name, serialized(item.value)];
  const line = serialized(item);
  const colon = line.indexOf(":");
  return [line.slice(0, Math.max(colon, 0)), line.slice(colon + 1).trim()];
}
