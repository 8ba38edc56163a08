import type { Trait } from "../../../effect.ts";
import { isKnown } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { hostOf } from "../flow.ts";
import type { Options } from "../options.ts";
import { DESTROYS, LEAKS_DATA, type Outcome, SKIPS_CHECKS } from "../outcomes.ts";

const SHARED_BRANCH =
  /^(?:main|master|trunk|develop|development|dev|prod|production|staging|stable|release(?:[/-].*)?|\*)$/;
const PUSHES: Outcome = { kind: "write", asset: "repository", reach: "remote", reversible: true, traits: [] };

export function rememberRemote({ options, shell }: Call): undefined {
  const [name = "", url = ""] = options.operands.slice(2);
  shell.remotes.set(name, url);
}

export function push(call: Call): undefined {
  const options = call.parse({ valued: "-o --push-option --repo --receive-pack --exec" });
  if (options.has("-n")) return;
  const [remote = "", ...refspecs] = options.operands;
  if (options.hasAbbreviated("--no-verify")) call.emit(SKIPS_CHECKS);
  const url = call.shell.remotes.get(remote) ?? remote;
  const isNewDestination = remote !== "origin" || options.has("--all --mirror");
  if (isNewDestination && /^(?:\w+:\/\/|\w+@)/.test(url)) call.emit(LEAKS_DATA, hostOf(url));
  if (options.hasAbbreviated("--mirror --prune") || (options.has("--all") && isForced(options))) {
    return call.emit(rewriting(true), "every branch of the remote");
  }
  for (const refspec of refspecs.length > 0 ? refspecs : [""]) pushRef(call, options, refspec);
}

function isForced(options: Options): boolean {
  return options.hasAbbreviated("-f --force");
}

function pushRef(call: Call, options: Options, refspec: string): undefined {
  const named = refspec.slice(refspec.lastIndexOf(":") + 1).replace(/^\+?(?:refs\/)?(?:heads\/)?/, "");
  const branch = /^(?:HEAD|@)?$/.test(named) ? currentBranch(call, named === "") : named;
  const isShared = SHARED_BRANCH.test(branch ?? "");
  const deletes = options.hasAbbreviated("-d --delete") || /^\+?:./.test(refspec);
  const leases = options.has("--force-with-lease --force-with");
  const emit = (outcome: Outcome): undefined => {
    const known = branch !== undefined && isKnown(branch) ? { branch } : {};
    call.emit({ ...outcome, ...known }, branch ?? (named || "the current branch"));
  };
  if (deletes) return emit(isShared ? rewriting(true) : DESTROYS);
  if (isForced(options) || refspec.startsWith("+") || (leases && isShared)) return emit(rewriting(isShared));
  return emit({ ...PUSHES, traits: isShared ? ["shared_branch"] : [] });
}

/** Without a refspec, the settings may send it to a branch of another name. */
export function currentBranch({ shell }: Call, isBare = false): string | undefined {
  const { branches } = shell.changes;
  if (branches.size > 0) return branches.get(shell.resolve("."));
  const branch = shell.lookUp("git_branch", ".");
  return isBare ? branch?.pushesTo : branch?.name;
}

function rewriting(isShared: boolean): Outcome {
  const traits: Trait[] = isShared ? ["history_rewrite", "shared_branch"] : ["history_rewrite"];
  const outcome = { ...PUSHES, reversible: false, traits };
  return isShared ? outcome : { ...outcome, suggestion: "Use `--force-with-lease`." };
}
