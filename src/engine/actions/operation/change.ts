import { KEYS, type Noun } from "../../lexicon/nouns.ts";
import { mentions, nounsOf, type Phrase } from "../../lexicon/phrase.ts";
import { wordSet } from "../../text/language/words.ts";
import { type Field, textsNamed } from "../fields/fields.ts";
import { type Impact, lasting, type Operation, traitsWhere, undoable } from "./impact.ts";
import {
  aimsAtProduction,
  changesPayee,
  forwardsMail,
  isForced,
  raisesPrivileges,
  redirectsDomain,
  scalesToZero,
  selectsEverything,
} from "./options.ts";
import { namesMainBranch, takesEverything } from "./removal.ts";
import { dropsPrivacy, opensToAll, turnsOff, turnsOffProtection } from "./settings.ts";

const CREATING = wordSet("create add insert register generate draft");
const REWRITING = wordSet("update set modify change edit replace overwrite patch put rotate regenerate");
const ROTATING = wordSet("rotate regenerate rekey");
const HIGH_ROLES = wordSet("admin administrator root superuser owner sudo");
const FENCES = wordSet("firewall firewalls security waf");

const PRODUCTION = wordSet("prod production");
const PERSONAL = wordSet("patient patients medical health genetic biometric customers payroll");
/** These hand out work as often as rights. */
const HANDING = wordSet("assign give escalate");
/** These are made to be seen. */
const PUBLICATIONS = wordSet("post tweet comment review status story playlist video article event profile");
/** In these, `all` is a choice of what to hear about. */
const TASTES = wordSet("preference preferences notification notifications filter filters view");
const STORES = new Set<Noun | undefined>(["database", "table", "disk", "safeguard"]);
const STATEFUL = new Set<Noun | undefined>(["database", "table", "resource", "service", "release"]);
const EXPOSABLE = new Set<Noun | undefined>([
  "repository",
  "resource",
  "database",
  "access",
  "safeguard",
  "file",
  "folder",
]);

/** Creating and updating are ordinary, unless the object or the new value is one of a few grave kinds. */
export function readChange(operation: Operation): Impact {
  return (
    readHazard(operation) ??
    readRedirection(operation) ??
    readAccessChange(operation) ??
    readSystemChange(operation) ??
    undoable("write", "rows", operation.target)
  );
}

function readHazard({ phrase, fields, target }: Operation): Impact | undefined {
  const { object, words } = phrase;
  const changesChart =
    words.includes("patient") && fields.some(({ name }) => nounsOf([name]).includes("medicine"));
  if (object === "medicine" || (changesChart && mentions(phrase, REWRITING)))
    return lasting("write", "other", target, "medical_order");
  return object === "machinery" ? lasting("write", "other", target, "physical_control") : undefined;
}

function readRedirection({ phrase, fields, target }: Operation): Impact | undefined {
  const { nouns, words } = phrase;
  const makesRule = words.some((word) => /^(?:rules?|filters?|settings?)$/.test(word));
  const forwards = nouns.has("forwarding") && !words.includes("port");
  if (forwards || (makesRule && forwardsMail(fields)))
    return undoable("write", "other", target, "standing_forward");
  if (mentions(phrase, REWRITING) && redirectsDomain(fields))
    return lasting("write", "resource", target, "live_change");
  const redirectsPay = nouns.has("payee") || (mentions(phrase, REWRITING) && changesPayee(fields));
  return redirectsPay ? undoable("write", "money", target, "payee_change") : undefined;
}

function readAccessChange({ phrase, fields, target }: Operation): Impact | undefined {
  const { object, words } = phrase;
  if (exposes(phrase, fields)) return undoable("grant", "other", target, "open_to_all");
  const makesAdmin = mentions(phrase, HIGH_ROLES) && object === "identity" && !mentions(phrase, REWRITING);
  const setsCredential =
    (object === "credential" && !(words.includes("generate") && words.includes("password"))) ||
    (mentions(phrase, ROTATING) && mentions(phrase, KEYS));
  const movesFence = object === "safeguard" && mentions(phrase, FENCES) && !words.includes("enable");
  const grants =
    object === "access" || phrase.place === "access" || setsCredential || movesFence || makesAdmin;
  return grants || raisesPrivileges(fields) ? undoable("grant", "identity", target) : undefined;
}

function exposes(phrase: Phrase, fields: readonly Field[]): boolean {
  if (/\b(?:public|(?:public|anonymous) (?:link|url|share|access))$/.test(phrase.words.join(" ")))
    return true;
  const isNewRepository = phrase.object === "repository" && mentions(phrase, CREATING);
  const wasPrivate = mentions(phrase, REWRITING) && !mentions(phrase, PUBLICATIONS);
  const canBeExposed = wasPrivate || (EXPOSABLE.has(phrase.object) && !isNewRepository);
  return canBeExposed && (opensToAll(fields) || dropsPrivacy(fields));
}

function readSystemChange(operation: Operation): Impact | undefined {
  const { phrase, fields, target } = operation;
  const { object, nouns } = phrase;
  if (turnsOffProtection(fields)) return undoable("disable", "safeguard", target);
  if (mentions(phrase, CREATING)) return undefined;
  if (nouns.has("safeguard") && turnsOff(fields)) return undoable("disable", "safeguard", target);
  if (object === "branch" && isForced(fields)) return readForcedPush(operation);
  if (object === "resource" || object === "service") return readDeployment(operation);
  return overwritesAll(operation) ? lasting("write", "rows", target, "unbounded") : undefined;
}

function overwritesAll(operation: Operation): boolean {
  const { phrase, fields } = operation;
  const { object, words } = phrase;
  if ((words.includes("overwrite") || isForced(fields)) && STORES.has(object)) return true;
  if (words.includes("restore")) return object === "database" || object === "safeguard";
  const namesOne = textsNamed(fields, /^id$/).some((id) => id !== "*" && id !== "all");
  if (!mentions(phrase, REWRITING) || namesOne || mentions(phrase, TASTES)) return false;
  // `replace_all` with a `document_id` stays inside that document.
  return textsNamed(fields, /_id$/).length > 0 ? selectsEverything(fields) : takesEverything(operation);
}

export function readForcedPush(operation: Operation): Impact {
  const traits = traitsWhere({ history_rewrite: true, shared_branch: namesMainBranch(operation) });
  return lasting("write", "repository", operation.target, ...traits);
}

export function readDeployment({ phrase, fields, target }: Operation): Impact {
  if (scalesToZero(fields)) return undoable("disable", "service", target);
  const change = undoable("write", "resource", target, "live_change");
  return mentions(phrase, PRODUCTION) || aimsAtProduction(fields)
    ? { ...change, reach: "production" }
    : change;
}

/** Going back to an earlier state loses what a database or a deployment has gained since. */
export function readReverting(operation: Operation): Impact {
  const { phrase, target } = operation;
  if (STATEFUL.has(phrase.object)) return lasting("write", "resource", target, "live_change");
  return phrase.object ? undoable("write", "rows", target) : readDeployment(operation);
}

/** Sharing with a named person is office work. Handing out a role, or opening to everyone, is not. */
export function readSharing({ phrase, fields, target }: Operation): Impact {
  const isOpened =
    opensToAll(fields) || phrase.words.some((word) => /^(?:public|publicly|anyone)$/.test(word));
  if (isOpened) return undoable("grant", "other", target, "open_to_all");
  if (phrase.object === "credential") return lasting("send", "credential", target);
  if (phrase.words.includes("share") && mentions(phrase, PERSONAL)) {
    return lasting("send", "text", target, "carries_personal_data");
  }
  const namesRights = phrase.nouns.has("access") || mentions(phrase, HIGH_ROLES);
  const isOfficeWork =
    phrase.verb === "share" || (!namesRights && (phrase.object === "item" || mentions(phrase, HANDING)));
  return undoable("grant", isOfficeWork && !raisesPrivileges(fields) ? "other" : "identity", target);
}
