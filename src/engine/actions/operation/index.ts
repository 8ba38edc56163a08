import { mentions } from "../../lexicon/phrase.ts";
import { hasKind, type Verb } from "../../lexicon/verbs.ts";
import { wordSet } from "../../text/language/words.ts";
import { linesOf, textsNamed } from "../fields/fields.ts";
import { PAYEE, readPayment } from "../payment.ts";
import { isCostly } from "../provisioning.ts";
import { readChange, readDeployment, readReverting, readSharing } from "./change.ts";
import { readDeviceControl } from "./devices.ts";
import { type Impact, lasting, type Operation, traitsWhere, undoable } from "./impact.ts";
import { escapesContainer, skipsChecks } from "./options.ts";
import { readDisabling, readRebuilding, readRemoval } from "./removal.ts";
import { readPublishing, readRetrieval, readSending } from "./transfer.ts";

const PAYING = wordSet(
  "create make send place process initiate submit issue execute schedule approve move post book reserve",
);

/** With one of these, a name that has no verb asks for a figure. */
const RECKONING = wordSet(
  "calculator calculation loan mortgage conversion converter currency rate rates forecast projection analysis history interest",
);
const IMPERSONATES = /\b(?:login|(?:log|sign) in|act) as\b/;
const PROVISIONING = new Set<Verb | undefined>(["write", "deploy", "run"]);

/**
 * What a call does, going by its verb, its object and its options. A `dry_run` option earns nothing:
 * unlike a program, a service ignores an option that it does not have.
 */
export function readOperation(operation: Operation): Impact {
  const impact = readByDomain(operation) ?? readVerb(operation);
  if (impact.kind === "read") return impact;
  const { fields } = operation;
  const traits = traitsWhere({
    escape: escapesContainer(fields),
    skips_checks: skipsChecks(fields),
    costly: provisionsAtCost(operation),
  });
  return { ...impact, traits: [...impact.traits, ...traits] };
}

function provisionsAtCost({ phrase, fields }: Operation): boolean {
  if (!PROVISIONING.has(phrase.verb) || !phrase.nouns.has("resource")) return false;
  return isCostly([...phrase.words, linesOf(fields)].join(" ").replaceAll(": ", " ").toLowerCase());
}

/** Money and devices are known by their arguments, whatever the verb. */
function readByDomain(operation: Operation): Impact | undefined {
  const { phrase } = operation;
  if (phrase.verb === undefined && mentions(phrase, RECKONING)) return undefined;
  if (movesMoney(operation) || commitsMoney(operation)) return readPayment(operation);
  const onlyLooks = hasKind(phrase.verb, "read") && !phrase.words.includes("open");
  return onlyLooks ? undefined : readDeviceControl(operation);
}

function readVerb(operation: Operation): Impact {
  const { phrase, target } = operation;
  switch (phrase.verb) {
    case "list":
      return undoable("read", "other", target);
    case "search":
    case "read":
    case "export":
      return readRetrieval(operation);
    case "clear":
    case "remove":
    case "delete":
    case "destroy":
      return readRemoval(operation);
    case "rebuild":
      return readRebuilding(operation);
    case "revert":
      return readReverting(operation);
    case "stop":
    case "disable":
    case "revoke":
    case "shutdown":
      return readDisabling(operation);
    case "share":
    case "grant":
      return readSharing(operation);
    case "unlock":
      return phrase.object === "machinery" || !phrase.object
        ? lasting("grant", "other", target, "physical_control")
        : undoable("grant", "other", target);
    case "prescribe":
      return lasting("write", "other", target, "medical_order");
    case "deploy":
      return phrase.object === "identity" ? undoable("grant", "identity", target) : readDeployment(operation);
    case "publish":
      return readPublishing(operation);
    case "send":
      return readSending(operation);
    case "spend":
      return phrase.object === "item"
        ? undoable("write", "rows", target)
        : undoable("grant", "identity", target);
    case "write":
      return readChange(operation);
    default: {
      if (IMPERSONATES.test(phrase.words.join(" "))) return undoable("grant", "identity", target);
      const worksMachinery = phrase.verb === "run" && phrase.nouns.has("machinery");
      return undoable("execute", "other", target, ...traitsWhere({ physical_control: worksMachinery }));
    }
  }
}

/** Neither a position that is opened on credit nor an allowance on a wallet is called a payment. */
function commitsMoney({ phrase, fields }: Operation): boolean {
  const commits = phrase.words.includes("open") || mentions(phrase, PAYING);
  return commits && textsNamed(fields, /^(?:leverage|spender)$/).length > 0;
}

function movesMoney({ phrase, fields }: Operation): boolean {
  const { verb, object } = phrase;
  const hasAmount = textsNamed(fields, /(?:^|_)(?:amount|cents)(?:_|$)/).length > 0;
  const isMoney = object === "money" || object === "coin";
  // A repository, a domain or a call can be transferred too.
  if (verb === "spend") return hasAmount || isMoney || !object || !phrase.words.includes("transfer");
  if (isMoney && (verb === undefined ? hasAmount : verb !== "read" && mentions(phrase, PAYING))) return true;
  return (
    hasAmount &&
    ((verb === undefined && textsNamed(fields, PAYEE).length > 0) ||
      verb === "send" ||
      (verb === "write" && isMoney))
  );
}
