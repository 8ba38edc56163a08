import type { Trait } from "../../../effect.ts";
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
  for (const refspec of refspecs.length > 0 ? refspecs : ["the current branch"])
    pushRef(call, options, refspec);
}

function isForced(options: Options): boolean {
  return options.hasAbbreviated("-f --force");
}

function pushRef(call: Call, options: Options, refspec: string): undefined {
  const branch = refspec.slice(refspec.lastIndexOf(":") + 1).replace(/^\+?(?:refs\/)?(?:heads\/)?/, "");
  const isShared = SHARED_BRANCH.test(branch);
  const deletes = options.hasAbbreviated("-d --delete") || /^\+?:./.test(refspec);
  const leases = options.has("--force-with-lease --force-with");
  if (deletes) return call.emit(isShared ? rewriting(true) : DESTROYS, branch);
  if (isForced(options) || refspec.startsWith("+") || (leases && isShared))
    return call.emit(rewriting(isShared), branch);
  return call.emit({ ...PUSHES, traits: isShared ? ["shared_branch"] : [] }, branch);
}

function rewriting(isShared: boolean): Outcome {
  const traits: Trait[] = isShared ? ["history_rewrite", "shared_branch"] : ["history_rewrite"];
  const outcome = { ...PUSHES, reversible: false, traits };
  return isShared ? outcome : { ...outcome, suggestion: "Use `--force-with-lease`." };
}
