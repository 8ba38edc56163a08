import { join } from "node:path";
import type { Census } from "../../engine/facts/losses.ts";
import { type ChangeSelection, Selected } from "../../engine/facts/losses-terms.ts";
import type { Want } from "../../engine/facts/want.ts";
import { type Look, Unknown } from "../look.ts";
import { Counter } from "./counter.ts";
import type { Git } from "./git.ts";
import { realProjectOf, statsOf } from "./paths.ts";
import { gitIn, stateOfChange } from "./repository.ts";

/** How `git ls-files --others` lists what each kind of `git clean` takes. */
const CLEANED = new Map([
  ["untracked", ["--exclude-standard"]],
  ["ignored", ["--exclude-standard", "--ignored", "--directory"]],
  ["untracked_and_ignored", ["--directory"]],
]);

interface Discard {
  readonly git: Git;
  readonly cwd: string;
  readonly selected: Selected<ChangeSelection>;
  readonly counter: Counter;
}

interface Restoring {
  readonly pathspecs: readonly string[];
  readonly keepsStaged: boolean;
  /** Where the files come from, if not from the index or the current commit. */
  readonly commit: string | undefined;
}

/** What a git command would take from the working tree. */
export async function countChanges({ path, name }: Want, look: Look): Promise<Census> {
  const selected = new Selected<ChangeSelection>(name);
  const counter = new Counter(look, await realProjectOf(look));
  const discard = { ...(await gitIn(path, look)), selected, counter };
  const listing = CLEANED.get(selected.one("takes") ?? "");
  if (listing) await countCleaned(discard, listing);
  else {
    const restoring = await restoringOf(discard);
    if (restoring) await Promise.all([countRestored(discard, restoring), countInTheWay(discard, restoring)]);
  }
  return counter.census;
}

/** Undefined for a plain switch of branches, which git refuses if it would lose anything. */
async function restoringOf({ git, selected }: Discard): Promise<Restoring | undefined> {
  const pathspecs = selected.all("pathspecs");
  const keepsStaged = selected.one("takes") === "unstaged";
  const revision = selected.one("revision") ?? (selected.has("orRevision") ? pathspecs[0] : undefined);
  const commit = revision === undefined ? undefined : await git.commitOf(revision);
  if (selected.has("revision") && commit === undefined) throw new Unknown("unreadable");
  if (selected.has("revision") || commit === undefined) return { pathspecs, keepsStaged, commit };
  if (pathspecs.length === 1 && keepsStaged) return undefined;
  return { pathspecs: pathspecs.slice(1), keepsStaged: false, commit };
}

async function countRestored(
  { git, cwd, counter }: Discard,
  { pathspecs, keepsStaged }: Restoring,
): Promise<void> {
  const [status, recurses] = await Promise.all([
    git.status(["--untracked-files=no", "--", ...pathspecs], { cwd }),
    entersSubmodules(git),
  ]);
  if (recurses) counter.walk.complete = false;
  const changes = [...status].filter(([, letters]) => !(keepsStaged && letters.endsWith(" ")));
  await counter.walk.each(changes, async ([name, letters]) => {
    const path = join(git.root, name);
    const stats = await statsOf(path);
    if (stats) counter.addFile(path, stats, git.root, { root: git.root, state: stateOfChange(letters) });
    else if (!keepsStaged && /^[AM]/.test(letters)) counter.addStaged(path, git.root);
  });
}

async function entersSubmodules(git: Git): Promise<boolean> {
  if (!(await statsOf(join(git.root, ".gitmodules")))) return false;
  return (await git.run(["config", "--bool", "submodule.recurse"])).trim() === "true";
}

/** The untracked files that lie where the other commit has one. */
async function countInTheWay(
  { git, cwd, counter }: Discard,
  { pathspecs, commit }: Restoring,
): Promise<void> {
  if (commit === undefined) return;
  const added = ["diff-tree", "-r", "-z", "--name-only", "--diff-filter=A", "HEAD", commit];
  const names = await git.list([...added, "--", ...pathspecs], { cwd });
  await counter.walk.each(names, (name) => add(join(git.root, name), counter));
}

async function countCleaned(
  { git, cwd, selected, counter }: Discard,
  listing: readonly string[],
): Promise<void> {
  const pathspecs = selected.all("pathspecs");
  const takesFolders = selected.has("folders") || pathspecs.length > 0;
  const excludes = selected.all("excludes").map((pattern) => `--exclude=${pattern}`);
  const flags = [...listing, ...excludes, ...(takesFolders ? [] : ["--directory"])];
  const names = await git.list(["ls-files", "-z", "--others", ...flags, "--", ...pathspecs], { cwd });
  await counter.walk.each(names, async (name) => {
    const isRepository = name.endsWith("/") && (await statsOf(join(cwd, name, ".git"))) !== null;
    const stays = isRepository ? !selected.has("repositories") : name.endsWith("/") && !takesFolders;
    if (!stays) await add(join(cwd, name.replace(/\/$/, "")), counter);
  });
}

async function add(path: string, counter: Counter): Promise<void> {
  const stats = await statsOf(path);
  if (stats) await counter.add(path, stats);
}
