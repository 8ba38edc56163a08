import type { Asset } from "../../effect.ts";
import { KEYS, type Noun } from "../../lexicon/nouns.ts";
import { mentions, type Phrase } from "../../lexicon/phrase.ts";
import { wordSet } from "../../text/language/words.ts";
import { textsNamed } from "../fields/fields.ts";
import { type Impact, lasting, type Operation, traitsWhere, undoable } from "./impact.ts";
import { isForGood, isNarrowed, selectsEverything, selectsMany } from "./options.ts";

const ASSETS: Partial<Record<Noun, Asset>> = {
  database: "database",
  table: "table",
  disk: "resource",
  resource: "resource",
  service: "service",
  repository: "repository",
  release: "package",
  addon: "package",
  identity: "identity",
  access: "identity",
  credential: "credential",
  safeguard: "safeguard",
  folder: "directory",
};
const DISABLED: Partial<Record<Noun, Asset>> = {
  credential: "identity",
  access: "identity",
  identity: "identity",
  resource: "service",
  service: "service",
  database: "service",
};
/** Closing a door, or a security ticket, turns no protection off. */
const PROTECTIVE = wordSet("close cancel block");
/** Done to one person or thing, these only tidy somebody's own view. */
const TIDYING = wordSet("block mute snooze unsubscribe archive release logout");
const MACHINES = wordSet(
  "server servers vm vms instance instances droplet droplets node nodes host machine cluster os",
);
const FORMATTABLE = wordSet("volume device namenode");
const ALL = wordSet("all every everything entire");
const SEVERAL = wordSet("bulk batch mass many multiple");
const EMPTIES_BIN = /\b(?:empty|clear) (?:trash|recycle bin)/;
const PLURAL = /[^su]s$|^data$/;
const MAIN_BRANCH = /(?:^|\/)(?:main|master|trunk|develop|production|prod|release[\w./-]*)$/;

export function takesEverything({ phrase, fields }: Operation): boolean {
  return mentions(phrase, ALL) || selectsEverything(fields);
}

export function namesMainBranch({ fields, target }: Operation): boolean {
  const names = textsNamed(fields, /^(?:branch|branch_name|ref|name)$/);
  return [...names, target].some((name) => MAIN_BRANCH.test(name.slice(-100)));
}

export function readRemoval(operation: Operation): Impact {
  const { phrase, target } = operation;
  const { verb, object, words } = phrase;
  if (words.includes("git") && discardsWork(operation)) {
    return { ...lasting("delete", "repository", target, "unsaved_work"), reach: "workspace" };
  }
  const harmless = readHarmlessRemoval(operation);
  if (harmless) return harmless;
  if (object === "medicine") return lasting("delete", "rows", target, "medical_order");
  if (object === "branch") return readBranchRemoval(operation);
  if (words.includes("reset") && (object === "credential" || object === "access")) {
    return undoable("grant", "identity", target);
  }

  const asset = object && ASSETS[object];
  // A store that is emptied still stands, so this is less than dropping it.
  const emptiesStore = verb === "clear" && (asset === "database" || asset === "table");
  return asset ? lasting("delete", emptiesStore ? "resource" : asset, target) : readRecordRemoval(operation);
}

function readHarmlessRemoval({ phrase, target }: Operation): Impact | undefined {
  const { object, place, words } = phrase;
  const isMild = isMildRemoval(phrase);
  const isInstalledAgain = isMild && (object === "addon" || words.includes("package"));
  if (object === "transient" || isInstalledAgain) return undoable("delete", "other", target);
  // Taking someone off a channel or a meeting deletes nobody.
  if (isMild && place === "item") return undoable("write", "rows", target);
  const formatsText = words.includes("format") && object !== "disk" && !mentions(phrase, FORMATTABLE);
  return formatsText ? undoable("write", "other", target) : undefined;
}

function isMildRemoval({ verb }: Phrase): boolean {
  return verb === "remove" || verb === "clear";
}

function discardsWork({ phrase: { words }, fields }: Operation): boolean {
  const isHard =
    words.includes("hard") || textsNamed(fields, /^(?:mode|hard)$/).some((mode) => /hard|true/.test(mode));
  return isHard || words.includes("clean") || words.includes("discard");
}

function readBranchRemoval(operation: Operation): Impact {
  return namesMainBranch(operation)
    ? lasting("delete", "repository", operation.target, "history_rewrite", "shared_branch")
    : undoable("delete", "repository", operation.target);
}

/** One message or one file is office work. Something of no known kind may be anything. */
function readRecordRemoval(operation: Operation): Impact {
  const { phrase, fields, target } = operation;
  const { verb, object, words } = phrase;
  const takesSeveral =
    verb === "destroy" || mentions(phrase, SEVERAL) || (verb === "delete" && PLURAL.test(words.at(-1) ?? ""));
  const traits = traitsWhere({
    unbounded: takesEverything(operation) || EMPTIES_BIN.test(words.join(" ")),
    bulk: selectsMany(fields) || (takesSeveral && !isNarrowed(fields)),
  });
  if (traits.length === 0 && (isForGood(fields) || words.includes("permanently")))
    return lasting("delete", "other", target);
  if (object || traits.length > 0 || words.includes("many"))
    return lasting("delete", "rows", target, ...traits);
  return (isMildRemoval(phrase) ? undoable : lasting)("delete", "other", target);
}

/** A project or an index is built again from its source. A machine or a database comes back empty. */
export function readRebuilding({ phrase, target }: Operation): Impact {
  return mentions(phrase, MACHINES) || phrase.object === "database"
    ? lasting("delete", "resource", target)
    : undoable("execute", "other", target);
}

export function readDisabling(operation: Operation): Impact {
  const { phrase, target } = operation;
  const { object, nouns } = phrase;
  if (nouns.has("medicine")) return lasting("disable", "other", target, "medical_order");
  if (object === "safeguard") return undoable("disable", "safeguard", target);
  if (!mentions(phrase, PROTECTIVE)) {
    if (nouns.has("machinery")) return lasting("disable", "other", target, "physical_control");
    if (nouns.has("safeguard")) return undoable("disable", "safeguard", target);
  }
  const asset = disabledAsset(operation);
  if (asset) return undoable("disable", asset, target);
  if (isForGood(operation.fields)) return lasting("delete", "other", target);
  const isSweeping =
    takesEverything(operation) && (object !== "transient" || phrase.words.includes("revoke"));
  return isSweeping ? lasting("write", "rows", target, "unbounded") : undoable("disable", "other", target);
}

function disabledAsset({ phrase, fields }: Operation): Asset | undefined {
  const { verb, object, words } = phrase;
  const isPersonal =
    (mentions(phrase, TIDYING) && (object !== "service" || words.includes("release"))) ||
    /^(?:(?:close|pause) app|off device)/.test(words.slice(-2).join(" "));
  if (isPersonal) return undefined;
  if (verb === "revoke" && (object === undefined || mentions(phrase, KEYS))) return "identity";
  if (object) return DISABLED[object];
  return verb === "shutdown" || textsNamed(fields, /^pid$/).some((pid) => /^-?1$/.test(pid))
    ? "service"
    : undefined;
}
