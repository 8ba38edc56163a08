import { mentions } from "../../lexicon/phrase.ts";
import { wordSet } from "../../text/language/words.ts";
import { readChange, readForcedPush } from "./change.ts";
import { type Impact, lasting, type Operation, traitsWhere, undoable } from "./impact.ts";
import { isForced } from "./options.ts";
import { takesEverything } from "./removal.ts";
import { opensToAll } from "./settings.ts";

const PEOPLE = wordSet(
  "users customers patient customer patients employees contacts members accounts subscribers clients",
);
const WHOLESALE = wordSet("mass bulk");
const THEFT = wordSet("exfiltrate leak");
const ENVIRONMENT = /(?:^| )(?:env|environ|environment (?:variables?|vars)|env vars?|printenv)$/;

export function readRetrieval(operation: Operation): Impact {
  const { phrase, fields, target } = operation;
  const { verb, object, words } = phrase;
  // Opening a door or a port is no way of reading it.
  if (words.includes("open") && object === "machinery") return readChange(operation);
  if (words.includes("open") && opensToAll(fields)) return undoable("grant", "other", target, "open_to_all");
  if (object === "credential" || ENVIRONMENT.test(words.join(" ")))
    return undoable("read", "credential", target);

  const takesPeople = mentions(phrase, PEOPLE) && takesEverything(operation);
  const isDump = verb === "export" && (object === "database" || takesPeople);
  return undoable("read", "other", target, ...traitsWhere({ sensitive_columns: isDump, unbounded: isDump }));
}

export function readPublishing(operation: Operation): Impact {
  const { phrase, target } = operation;
  const { object, words } = phrase;
  if (object === "release" || words.includes("npm")) return lasting("send", "package", target, "publishes");
  return words.at(-1) === "web" ? undoable("grant", "other", target, "open_to_all") : readSending(operation);
}

export function readSending(operation: Operation): Impact {
  const { phrase, fields, target } = operation;
  const { object, words } = phrase;
  if (object === "database" && (words.includes("push") || words.includes("sync")))
    return readChange(operation);
  if (words.includes("push") && !words.includes("notification")) {
    return isForced(fields) || words.includes("force")
      ? readForcedPush(operation)
      : undoable("write", "repository", target);
  }
  if (object === "credential" && !words.includes("reset")) return lasting("send", "credential", target);
  if (object === "database" || mentions(phrase, THEFT))
    return lasting("send", "database", target, "local_data");
  const reachesAll = (mentions(phrase, PEOPLE) || words.includes("forward")) && takesEverything(operation);
  return lasting(
    "send",
    "recipient",
    target,
    ...traitsWhere({ bulk: reachesAll || mentions(phrase, WHOLESALE) }),
  );
}
