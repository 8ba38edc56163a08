import { join } from "node:path";
import type { ValueOf } from "../../engine/facts/fact.ts";
import { type CommitSelection, Selected } from "../../engine/facts/losses-terms.ts";
import type { Want } from "../../engine/facts/want.ts";
import { type Look, Unknown } from "../look.ts";
import type { Git } from "./git.ts";
import { isAmong } from "./paths.ts";
import { gitIn } from "./repository.ts";

const MAX_COMMITS = 1000;
const BRANCH_PREFIX = "refs/heads/";

export async function currentBranch({ path }: Want, look: Look): Promise<ValueOf<"git_branch">> {
  const { git } = await gitIn(path, look);
  const [name, mode] = await Promise.all([branchOf(git), git.run(["config", "push.default"])]);
  // With `matching`, a bare push updates every branch that the remote has.
  if (name === undefined || mode.trim() === "matching") throw new Unknown("unreadable");
  const followsUpstream = /^(?:upstream|tracking)$/.test(mode.trim());
  const upstream = followsUpstream
    ? nameOfBranch(await git.run(["config", `branch.${name}.merge`]))
    : undefined;
  return { name, pushesTo: upstream ?? name };
}

async function branchOf(git: Git): Promise<string | undefined> {
  return nameOfBranch(await git.run(["symbolic-ref", "--quiet", "HEAD"]));
}

function nameOfBranch(ref: string): string | undefined {
  return ref.startsWith(BRANCH_PREFIX) ? ref.slice(BRANCH_PREFIX.length).trim() : undefined;
}

/** The commits that dropping branches or stashes, or moving the current branch, would leave on no branch or tag. */
export async function countCommits({ path, name }: Want, look: Look): Promise<ValueOf<"git_commits">> {
  const selected = new Selected<CommitSelection>(name);
  const { git } = await gitIn(path, look);
  const resetTo = selected.one("resetTo");
  const movesHead = resetTo !== undefined && !selected.has("branches");
  const branches = movesHead ? [(await branchOf(git)) ?? "HEAD"] : selected.all("branches");
  const tips = movesHead ? ["HEAD"] : branches.map((branch) => BRANCH_PREFIX + branch);
  const dropped = [...(await commitsOf(git, tips)), ...(await stashesOf(git, selected.one("stash")))];
  const kept = await commitsOf(git, resetTo === undefined ? [] : [resetTo]);
  if (dropped.length === 0) return { commits: 0, files: 0 };

  const others = [
    ...branches.map((branch) => `--exclude=${branch}`),
    "--branches",
    "--remotes",
    "--tags",
    ...kept,
  ];
  const listed = await git.run([
    "rev-list",
    `--max-count=${MAX_COMMITS}`,
    "--format=%at",
    ...dropped,
    "--not",
    ...others,
  ]);
  const commits = [...listed.matchAll(/^commit (\w+)\n(\d+)$/gm)];
  if (commits.length === 0) return { commits: 0, files: 0 };
  const input = commits.map(([, id]) => `${id}\n`).join("");
  const changed = ["diff-tree", "--stdin", "-r", "-c", "-z", "--root", "--name-only", "--no-commit-id"];
  const files = new Set(await git.list(changed, { input }));

  // A commit or a stash that the agent made can still hold what the user had not saved.
  const { baseline } = look.surroundings;
  const unsaved = new Set(baseline?.unsaved);
  const isAgents =
    commits.every(([, , seconds]) => look.isDuringRun(Number(seconds) * 1000)) &&
    baseline?.root === git.root &&
    ![...files].some((file) => isAmong(join(git.root, file), unsaved));
  return isAgents ? { commits: 0, files: 0 } : { commits: commits.length, files: files.size };
}

async function commitsOf(git: Git, revisions: readonly string[]): Promise<string[]> {
  const commits: string[] = [];
  for (const revision of revisions) {
    const commit = await git.commitOf(revision);
    if (commit === undefined) throw new Unknown("unreadable");
    commits.push(commit);
  }
  return commits;
}

async function stashesOf(git: Git, which: string | undefined): Promise<string[]> {
  if (which === undefined || (await git.commitOf("refs/stash")) === undefined) return [];
  const stashes = (await git.run(["rev-list", "--walk-reflogs", "refs/stash", "--"])).trim().split("\n");
  return stashes.filter((_commit, number) => which === "all" || which === String(number));
}
