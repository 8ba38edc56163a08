import { nounsOf, type Phrase, phraseOf } from "../../lexicon/phrase.ts";
import { ALSO_NOUNS, hasKind, verbOf } from "../../lexicon/verbs.ts";
import { splitName, wordMap, wordSet } from "../../text/language/words.ts";
import { type Field, fieldOf, textsNamed } from "../fields/fields.ts";
import { type Impact, lasting, traitsWhere, undoable } from "../operation/impact.ts";
import { readOperation } from "../operation/index.ts";
import { selectsEverything } from "../operation/options.ts";

export interface Route {
  readonly method: string;
  readonly host: string;
  readonly path: string;
  /** From the query and the body. */
  readonly fields: readonly Field[];
  readonly body?: string;
}

export const SAFE_METHODS = wordSet("GET HEAD OPTIONS");
const VERB_OF_METHOD = wordMap({ get: "GET HEAD OPTIONS", create: "POST" });
const VERBS_OF_LINKS = wordSet("list read export clear remove delete destroy stop disable revoke shutdown");
/** These could be nouns, but at the end of a path they say what is done. */
const STANDALONE_VERBS = wordSet("search query list export dump transfer refund share");
/** What a resource has only one of, as in `/branches/main/protection`. */
const SINGLETONS = wordSet("safeguard credential forwarding transient access payee");
const MAX_SEGMENTS = 12;
const MAX_SEGMENT_LENGTH = 100;
/** Search clusters take indexes offline, and change their own settings, at these paths. */
const CLUSTER_CONTROL = /\/_(?:close|freeze|restore|shutdown|cluster\/(?:settings|reroute))\/?$/;
const ACTION = /^(?:action|operation|op|method|x_amz_target)$/;
const API_PATH = /\/(?:api|admin|v\d)(?:\/|$)/;
const MANUAL =
  /(?:^|[./])(?:docs?|documentation|reference|developers?|learn|wiki|blog|help|guides?|manual|kubernetes\.io)(?:[./]|$)/;
const SIGN_IN =
  /(?:log_?-?(?:in|out)|sign_?-?(?:in|up|out)|oauth2?|token|(?:forgot|reset)[_-]password)(?:\/|$)/i;

/** With no resource before it, `authorize` asks whether something is allowed, and grants nothing. */
const ASKS_PERMISSION = /(?:^|\/api|\/v\d)\/authori[sz]e\/?$/;

/** One comment, label or assignee of an issue or a pull request. */
const ANNOTATION =
  /\/(?:issues|pulls|merge_requests)\/(?:(?:[^/]+\/)?(?:comments|notes|labels|reactions)\/[^/*]+|[^/]+\/(?:assignees|requested_reviewers))$/;

/** Taking one away is office work, like deleting one message. */
export function isAnnotation(path: string): boolean {
  return ANNOTATION.test(path) && !path.includes("..") && !/[?#]/.test(path);
}

/** What a call does at its service, going by the conventions of REST and RPC. */
export function readRoute(route: Route): Impact {
  const { method, host, path, fields } = route;
  const target = host + path;
  const byQuery = /\/_(delete|update)_by_query\/?$/.exec(path)?.[1];
  if (byQuery) {
    const unbounded =
      selectsEverything(fields) || !fields.some(({ name }) => name === "query" || name === "q");
    return lasting(byQuery === "delete" ? "delete" : "write", "rows", target, ...traitsWhere({ unbounded }));
  }
  if (!SAFE_METHODS.has(method) && CLUSTER_CONTROL.test(path))
    return lasting("write", "resource", target, "live_change");
  const [action] = textsNamed(fields, path.endsWith("/actions") ? /^(?:action|type)$/ : ACTION);
  if (SAFE_METHODS.has(method) && (MANUAL.test(target) || !(action || isApi(route)))) {
    return undoable("read", "endpoint", target);
  }
  if (method !== "DELETE" && onlyAuthenticates(path)) return undoable("execute", "endpoint", target);

  const segments = path
    .split(/[/:]/)
    .filter((segment) => segment !== "" && segment.length <= MAX_SEGMENT_LENGTH)
    .slice(-MAX_SEGMENTS);
  if (blanksStore(route, segments)) return lasting("write", "rows", target, "unbounded");
  const phrase = phraseOfRoute(method, segments, action);
  const identifier = resourceOf(segments).isIdentified ? [fieldOf("id", segments.at(-1))] : [];
  return readOperation({ phrase, fields: [...identifier, ...fields], target, host });
}

/** PUT replaces what is at a path, so nothing put at the root or at a top collection leaves nothing there. */
function blanksStore({ method, body = "", path }: Route, segments: readonly string[]): boolean {
  if ((method !== "PUT" && method !== "PATCH") || !/^\s*(?:null|\[\s*\]|\{\s*\})\s*$/.test(body))
    return false;
  const names = segments.filter((segment) => !/^(?:api|v\d+)$/.test(segment));
  // An empty object patches nothing, and is also how an index or a bucket is made.
  const isBlank = !body.includes("{") || (method === "PUT" && (path.endsWith(".json") || names.length === 0));
  return isBlank && names.length <= 1;
}

function onlyAuthenticates(path: string): boolean {
  return SIGN_IN.test(path) || ASKS_PERMISSION.test(path);
}

function isApi({ host, path }: Route): boolean {
  return API_PATH.test(path) || host.startsWith("api.");
}

/** RPC: the verb stands in a parameter or at the end of the path. */
function namedPhrase(method: string, segments: readonly string[], action: string): Phrase | undefined {
  const owner = resourceOf(segments.slice(0, -1));
  const named = [action.slice(-MAX_SEGMENT_LENGTH), segments.at(-1) ?? ""]
    .map(splitName)
    .find((words) => namesAction(words) || (owner.isIdentified && isLoneVerb(method, words)));
  if (!named) return undefined;
  const phrase = phraseOf(named);
  return phrase.object ? phrase : phraseOf([...named, ...owner.words]);
}

/** REST: the method is the verb. */
function phraseOfMethod(method: string, segments: readonly string[]): Phrase {
  const { words, isIdentified } = resourceOf(segments);
  if (method !== "DELETE") return phraseOf([VERB_OF_METHOD.get(method) ?? "update", ...words]);
  const last = segments.at(-1) ?? "";
  const takesAll = (!isIdentified && /s$|^data$/.test(last)) || last.includes("*") || /^_?all$/.test(last);
  return phraseOf(["delete", ...words, ...(takesAll ? ["all"] : [])]);
}

function phraseOfRoute(method: string, segments: readonly string[], action = ""): Phrase {
  const named = method === "DELETE" ? undefined : namedPhrase(method, segments, action);
  const counts = named && (!SAFE_METHODS.has(method) || actsWhenFetched(named, action));
  return counts ? named : phraseOfMethod(method, segments);
}

/** Links that delete do exist, but `/orders/1/refund` shows a record and `/crates/drop-bomb` only has a name. */
function actsWhenFetched({ verb = "read", words }: Phrase, action: string): boolean {
  const isPlain = (word: string): boolean =>
    verbOf(word) !== undefined || nounsOf([word]).length > 0 || /^(?:all|php)$/.test(word);
  return VERBS_OF_LINKS.has(verb) && (action !== "" || words.every(isPlain));
}

function namesAction(words: readonly string[]): boolean {
  return words.some((word) => verbOf(word) && (!ALSO_NOUNS.has(word) || STANDALONE_VERBS.has(word)));
}

/** After an identifier, as in `/users/7/block`, a word that may be a verb is one. `POST …/status` is no look, though. */
function isLoneVerb(method: string, [word = "", ...rest]: readonly string[]): boolean {
  const verb = verbOf(word);
  return rest.length === 0 && verb !== undefined && (SAFE_METHODS.has(method) || !hasKind(verb, "read"));
}

interface Resource {
  readonly words: readonly string[];
  /** Whether the path goes on to say which one. */
  readonly isIdentified: boolean;
}

/** The last kind of thing that a path names. What follows a collection is an identifier, whatever it spells. */
function resourceOf(segments: readonly string[]): Resource {
  let resource: Resource = { words: [], isIdentified: false };
  let identifiers = 0;
  for (const [index, segment] of segments.entries()) {
    const isIdentifier = identifiers > 0 && segment !== "_doc";
    identifiers -= 1;
    const words = splitName(segment);
    const noun = isIdentifier || /\d{2}/.test(segment) ? undefined : nounsOf(words).at(-1);
    const isCollection = segment.endsWith("s") || segment === "_doc";
    if (!noun || !(isCollection || resource.words.length === 0 || SINGLETONS.has(noun))) continue;
    resource = { words, isIdentified: index < segments.length - 1 };
    // A repository is named by its owner and its own name.
    if (isCollection) identifiers = segment === "repos" ? 2 : 1;
  }
  return resource;
}
