// Git commands that throw work away, and what they would take.
import type { Effect } from "../../../effect.ts";
import {
  type ChangeSelection,
  type CommitSelection,
  countOf,
  nameOf,
  type Standing,
} from "../../../facts/losses-terms.ts";
import { governsGuard } from "../../guard/files.ts";
import { isSafe, NOTHING, onlyCopiesIn, sightingOf, without } from "../../loss.ts";
import { isScratchRoot } from "../../paths/place.ts";
import { isDisposable } from "../../paths/roles.ts";
import { isKnown, MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import type { Options } from "../options.ts";
import { DISCARDS_WORK, type Outcome, ROUTINE } from "../outcomes.ts";

const LOOKS_LIKE_PATH = /^\.\.?(?:\/|$)|\*|^:\/|\/$|(?<!\d)\.(?:[a-z]{1,4}|json5|svelte)$/i;
/** An installer writes these again. */
const LOCK_FILE = /(?:\.lock|-lock\.(?:json|yaml)|(?:^|\/)go\.sum)$/;
const TOPIC_BRANCH = /^(?:feat|feature|fix|bugfix|hotfix|chore|origin|dependabot|renovate)\/[^*]*[^/]$/;
const STASH = /^(?:(?:refs\/)?stash@\{?)?(\d+)\}?$/;
/** With these, it takes more than the paths that it names. */
const TAKES_MORE = "--recurse-submodules --pathspec-from-file";

/** Work that would be lost, or that none would be. Undefined stands for unknown. */
type Sighting = Pick<Effect, "loss" | "seen"> | "safe" | undefined;

/** Loss that is seen stops the command, and its text decides where something is unknown. */
function conclude(call: Call, byText: Outcome, ...sightings: Sighting[]): undefined {
  const losses = sightings.filter((sighting) => typeof sighting === "object");
  const [first] = losses;
  const seen = losses.map((each) => each.seen).join(" ");
  if (first) return call.add({ ...byText, ...DISCARDS_WORK, ...first, seen, target: call.command });
  if (sightings.includes(undefined) || call.shell.mayBeElsewhere) return call.emit(byText);
  return call.add({ ...byText, reversible: true, traits: [], loss: NOTHING, target: call.command });
}

/** For a command that takes only files of the working tree, which in a temporary folder `rm` may take too. */
function discardingFiles(call: Call, folder = "."): Outcome {
  const place = call.placeOf(folder);
  const isScratch = call.shell.isLocal && place.reach === "scratch" && !isScratchRoot(place);
  return isScratch && (folder !== "." || isSureOfFolder(call)) ? ROUTINE : DISCARDS_WORK;
}

/** After a `cd` that fails, the next line or what follows `;` runs in the project. */
function isSureOfFolder({ command, shell }: Call): boolean {
  if (/\s-C\s+["']?[/$]/.test(command)) return true;
  const at = shell.source.search(/\bcd\s/);
  return at >= 0 && !/[;\n]|\|\|/.test(shell.source.slice(at).trimEnd());
}

function changesTaken(call: Call, selection: ChangeSelection): Sighting {
  const { shell } = call;
  const { pathspecs = [], revision = "" } = selection;
  if (![...pathspecs, revision].every(isKnown)) return undefined;
  const counted = shell.lookUp("git_changes", ".", nameOf(selection));
  if (!counted) return undefined;
  const [only = "."] = pathspecs.length === 1 ? pathspecs : [];
  const census = without(counted, shell.changes.savedAt(shell.resolve(only)));
  if (onlyCopiesIn(census).files > 0) return sightingOf("discards", census);
  // Another branch may ignore other files.
  const mayCleanMore = /untracked|ignored/.test(selection.takes) && shell.changes.branches.size > 0;
  const isOutdated = shell.changes.isTreeOutdated || mayCleanMore;
  const namesGuard = pathspecs.some((path) => governsGuard(call.placeOf(path), true));
  return isSafe(census) && !isOutdated && !namesGuard && !call.options.hasAbbreviated(TAKES_MORE)
    ? "safe"
    : undefined;
}

function commitsDropped({ shell }: Call, selection: CommitSelection): Sighting {
  const dropped = shell.changes.hasChangedRefs
    ? undefined
    : shell.lookUp("git_commits", ".", nameOf(selection));
  if (!dropped) return undefined;
  if (dropped.commits === 0) return "safe";
  const files = countOf(dropped.files, "file");
  const commits = `${countOf(dropped.commits, "commit")}, with changes to ${files}, that no other branch or remote has`;
  return { seen: `It drops ${selection.stash === undefined ? commits : `stashed changes to ${files}`}.` };
}

export function checkout(call: Call): undefined {
  const options = call.parse({ valued: "-b -B --orphan --conflict" });
  const targets = options.operands.slice(1);
  if (options.has("--ours --theirs -p --patch")) return;
  const isForced = options.hasAbbreviated("-f --force");
  const byText = checkoutByText(call, options);
  const [first] = targets;

  if (options.afterDashes.length > 0) {
    const revision = targets.length > options.afterDashes.length ? first : undefined;
    return conclude(call, byText, restored(call, options.afterDashes, revision));
  }
  if (first === undefined || first === "-" || options.has("-b -B --orphan --detach -t --track")) {
    const revision = first === "-" ? "@{-1}" : first;
    return isForced ? conclude(call, byText, restored(call, [], revision ?? "HEAD")) : call.emit(byText);
  }
  const takes = isForced ? "uncommitted" : "unstaged";
  return conclude(call, byText, changesTaken(call, { takes, pathspecs: targets, orRevision: true }));
}

function checkoutByText(call: Call, options: Options): Outcome {
  const targets = options.operands.slice(1);
  const namesPaths =
    options.afterDashes.length > 0 ||
    targets.length > 1 ||
    targets.some((target) => LOOKS_LIKE_PATH.test(target) && !TOPIC_BRANCH.test(target));
  const paths = options.afterDashes.length > 0 ? options.afterDashes : targets;
  if (namesPaths && areLockFiles(paths)) return ROUTINE;
  return namesPaths || options.hasAbbreviated("-f --force --pathspec-from-file")
    ? discardingFiles(call)
    : ROUTINE;
}

function areLockFiles(paths: readonly string[]): boolean {
  return paths.length > 0 && paths.every((path) => LOCK_FILE.test(path));
}

/** Without a revision, files come from the index, so that staged changes stay. */
function restored(call: Call, pathspecs: readonly string[], revision: string | undefined): Sighting {
  if (revision === undefined) return changesTaken(call, { takes: "unstaged", pathspecs });
  return changesTaken(call, {
    takes: "uncommitted",
    pathspecs,
    revision: revision === "HEAD" ? undefined : revision,
  });
}

export function restore(call: Call): undefined {
  const options = call.parse({ valued: "-s --source --conflict", abbreviates: true });
  const revision =
    options.value("-s --source") ?? (options.hasAbbreviated("-S --staged") ? "HEAD" : undefined);
  const paths = options.operands.slice(1);
  return conclude(
    call,
    areLockFiles(paths) ? ROUTINE : discardingFiles(call),
    restored(call, paths, revision),
  );
}

export function switchByForce(call: Call): undefined {
  const [, revision = "HEAD"] = call.parse({ valued: "-c -C --create --force-create --orphan" }).operands;
  return conclude(call, discardingFiles(call), restored(call, [], revision));
}

export function reset(call: Call): undefined {
  if (!call.options.hasAbbreviated("--hard --merge")) return;
  const [, revision = "HEAD"] = call.options.operands;
  const commits = revision === "HEAD" ? "safe" : commitsLeft(call, revision);
  // A temporary worktree shares its branches with the project.
  const byText = revision === "HEAD" ? discardingFiles(call) : DISCARDS_WORK;
  return conclude(call, byText, restored(call, [], revision), commits);
}

function commitsLeft(call: Call, resetTo: string): Sighting {
  const { branches } = call.shell.changes;
  if (branches.size === 0) return commitsDropped(call, { resetTo });
  const branch = branches.get(call.shell.resolve("."));
  const dependsOnHead = /HEAD|@/.test(resetTo);
  return branch === undefined || dependsOnHead
    ? undefined
    : commitsDropped(call, { branches: [branch], resetTo });
}

export function removeByForce(call: Call): undefined {
  const pathspecs = call.options.operands.slice(1);
  const takesAll = pathspecs.some((path) => call.placeOf(path).key === ".");
  return conclude(
    call,
    discardingFiles(call),
    restored(call, pathspecs, "HEAD"),
    takesAll ? undefined : "safe",
  );
}

export function clean(call: Call): undefined {
  const options = call.parse({ valued: "-e --exclude" });
  const pathspecs = options.operands.slice(1);
  const isUnanswered = options.has("-i --interactive") && call.input === "";
  if (options.has("-n") || isUnanswered) return;
  const onlyLeftovers =
    pathspecs.length > 0 && pathspecs.every((path) => isDisposable(call.placeOf(path).key));
  const forces =
    call.args
      .filter((arg) => /^-[a-zA-Z]+$|^--force$/.test(arg))
      .join("")
      .split("f").length - 1;
  const ignoredToo = options.has("-x") ? "untracked_and_ignored" : "untracked";
  const sighting = changesTaken(call, {
    takes: options.has("-X") ? "ignored" : ignoredToo,
    pathspecs,
    folders: options.has("-d"),
    repositories: forces > 1,
    excludes: options.values("-e --exclude"),
  });
  const suggestion = "See what would go with `git clean -n`, and name those paths.";
  return conclude(call, onlyLeftovers ? ROUTINE : { ...discardingFiles(call), suggestion }, sighting);
}

/** `git ls-files --others` lists what `git clean` would take. */
export function listUnsaved({ options, shell }: Call): string {
  const listed = `${MARK.unknown}/unsaved`;
  const [, path = "."] = options.operands;
  const onlyIgnored = options.has("-i --ignored");
  const skipsIgnored = options.has("--exclude-standard") && !onlyIgnored;
  const spares: Standing[] = options.has("-m --modified") ? [] : ["uncommitted"];
  if (onlyIgnored) spares.push("untracked");
  if (skipsIgnored) spares.push("ignored");
  const find = [path, "-name", ".git", "-prune", "-o", "-type", "f", "-print"];
  shell.changes.searches.set(listed, { path, find, spares });
  return listed;
}

export function dropStash(call: Call): undefined {
  const [, verb, named = "0"] = call.options.operands;
  const stash = verb === "clear" ? "all" : STASH.exec(named)?.[1];
  return conclude(call, DISCARDS_WORK, stash === undefined ? undefined : commitsDropped(call, { stash }));
}

export function forceBranch(call: Call): undefined {
  return conclude(call, DISCARDS_WORK, commitsLeftByBranch(call));
}

function commitsLeftByBranch(call: Call): Sighting {
  const { options, shell } = call;
  const branches = options.operands.slice(1);
  if (!branches.every(isKnown) || options.has("-r --remotes -m -M -c -C --move --copy")) return undefined;
  if (options.has("-D -d --delete")) return commitsDropped(call, { branches });
  const [branch, resetTo = "HEAD"] = branches;
  const hasSwitched = shell.changes.branches.size > 0;
  return branch === undefined || hasSwitched
    ? undefined
    : commitsDropped(call, { branches: [branch], resetTo });
}

export function removeWorktree(call: Call): undefined {
  const path = call.options.operands[2] ?? "";
  const { shell } = call;
  // A folder from `mktemp` lasts no longer than the command line that made it.
  if (!isKnown(path)) return call.emit(discardingFiles(call, path));
  // Git also takes a worktree's last name for it, so a place with no files in it may be the wrong one.
  const counted = shell.lookUp("files", path);
  if (!counted || counted.isMissing) return call.emit(DISCARDS_WORK);
  if (onlyCopiesIn(counted).files > 0) return conclude(call, DISCARDS_WORK, sightingOf("deletes", counted));
  return conclude(call, DISCARDS_WORK, isSafe(counted) && !shell.changes.isTreeOutdated ? "safe" : undefined);
}
