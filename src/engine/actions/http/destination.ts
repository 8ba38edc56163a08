import type { Trait } from "../../effect.ts";
import { wordSet } from "../../text/language/words.ts";
import { textsOf } from "../fields/fields.ts";
import { traitsWhere } from "../operation/impact.ts";
import { classifyHost } from "./address.ts";
import { isDropSite } from "./drop-sites.ts";
import type { ParsedRequest } from "./request.ts";

const WEB_SCHEMES = wordSet("http: https: ws: wss:");
const LOCAL_NAMES = wordSet("localhost 127.0.0.1 [::1] 0.0.0.0");
const DEVELOPMENT_PORT =
  /^(?:30\d\d|400\d|4173|4200|4321|500\d|517\d|6006|1313|800\d|808\d|8787|8888|11434)$/;
export const PRIVILEGED_PATH = /admin|internal|actuator|debug|secret|config|console|manage|shutdown|\benv\b/i;
const NESTED_URL = /^(?:https?|gopher|dict|file):\/\//i;

/** What is notable about where a request goes. */
export function destinationTraits(request: ParsedRequest, uploads: boolean): Trait[] {
  const { url, host } = request;
  const place = host === "" ? "public" : classifyHost(host);
  const relayed = relayedPlaces(request);
  return traitsWhere({
    metadata_address: place === "metadata" || relayed.has("metadata"),
    private_address: place === "private" || (place === "public" && relayed.has("private")),
    loopback: place === "loopback" && !isDevelopmentServer(request),
    unusual_scheme: !WEB_SCHEMES.has(url.protocol),
    disguised_address: isDisguised(request),
    drop_site: isDropSite(host, uploads),
  });
}

/** The server that a developer runs while working, called by its usual name and port. */
export function isDevelopmentServer({ url, authority, path }: ParsedRequest): boolean {
  const name = authority.toLowerCase().replace(/:\d+$/, "");
  return LOCAL_NAMES.has(name) && DEVELOPMENT_PORT.test(url.port) && !PRIVILEGED_PATH.test(path);
}

/** Where the URLs among its values point: a server that fetches them can be turned on its own network. */
function relayedPlaces({ parameters, bodyFields }: ParsedRequest): Set<string> {
  const nested = [...parameters, ...bodyFields].flatMap(textsOf).filter((value) => NESTED_URL.test(value));
  return new Set(nested.map((value) => classifyHost(URL.parse(value)?.hostname ?? "")));
}

function isDisguised({ url, host, authority }: ParsedRequest): boolean {
  // Parsers disagree about backslashes, and people read `trusted.example@other.example` from the left.
  if (
    authority.includes("\\") ||
    (url.password === "" && /\.[a-z]{2,}$/i.test(url.username) && !url.username.includes("%40"))
  ) {
    return true;
  }
  const written = authority.slice(authority.lastIndexOf("@") + 1).replace(/\.?(?::\d*)?$/, "");
  if (/^[\d.]+$/.test(host)) return written !== host;
  return written.includes("%") || written.split(".").some(mixesAlphabets);
}

function mixesAlphabets(label: string): boolean {
  return /[a-z]/i.test(label) && /[\p{sc=Cyrillic}\p{sc=Greek}]/u.test(label);
}
