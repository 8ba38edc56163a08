import { dirname, join, posix } from "node:path";
import { type Look, Unknown } from "../look.ts";
import { Git } from "./git.ts";
import { pathFrom, realPathOf, statsOf } from "./paths.ts";

/** With more, the command line gets long and git is no quicker than on the whole tree. */
const MAX_PATHSPECS = 100;
/** Git reads every untracked folder to its end, and the largest of those are the most worth stopping for. */
const STATUS_MS = 800;

/** `added` is staged and in no commit. Of an `unwatched` file, git has been told not to notice changes. */
export type GitState = "clean" | "changed" | "added" | "unwatched" | "untracked" | "ignored";

export interface GitEntry {
  /** The repository that has this to say of the file. */
  readonly root: string;
  readonly state: GitState;
}

/** What git knows of the files under some paths. */
export interface Survey {
  /** Only the index could be read: every file in it passes for clean, and every other for ignored. */
  readonly isPartial: boolean;
  entryOf(path: string): GitEntry;
  tracksUnder(folder: string): boolean;
}

interface Batch {
  readonly paths: Set<string>;
  readonly survey: Promise<Survey>;
}

/** A working tree. The paths that are asked about while git is busy share its next run. */
export class Repository {
  readonly git: Git;
  /** By the paths that they cover. */
  readonly #started = new Map<string, Promise<Survey>>();
  #waiting: Batch | undefined;
  #busy: Promise<unknown> | undefined;

  constructor(git: Git) {
    this.git = git;
  }

  survey(path: string): Promise<Survey> {
    const name = pathFrom(this.git.root, path);
    const earlier = ["", ...lineageOf(name)].map((each) => this.#started.get(each)).find(Boolean);
    if (earlier) return earlier;
    this.#waiting ??= this.#nextBatch();
    this.#waiting.paths.add(name);
    return this.#waiting.survey;
  }

  /** Whether a remote has every commit and there is no stash. */
  async isPushed(): Promise<boolean> {
    const own = ["rev-list", "--max-count=1", "--exclude=refs/tags/*", "--all", "--not", "--remotes"];
    return (await this.git.run(own)) === "";
  }

  #nextBatch(): Batch {
    const paths = new Set<string>();
    const start = (): Promise<Survey> => {
      this.#waiting = undefined;
      const narrowed = paths.size > MAX_PATHSPECS ? [commonFolderOf([...paths])] : [...paths];
      const started = this.#survey(narrowed);
      for (const path of narrowed) this.#started.set(path, started);
      return started;
    };
    const survey = (this.#busy ?? this.git.filtersOff()).then(start, start);
    this.#busy = survey;
    return { paths, survey };
  }

  async #survey(paths: readonly string[]): Promise<Survey> {
    const pathspecs = ["--", ...paths.map((path) => `:(literal)${path || "."}`)];
    const [index, status] = await Promise.all([
      this.git.list(["ls-files", "-z", "-v", ...pathspecs]),
      this.git
        .status(["--untracked-files=normal", "--ignored=matching", ...pathspecs], { timeout: STATUS_MS })
        .catch(() => undefined),
    ]);
    const tags = new Map(index.map((entry) => [entry.slice(2), entry.charAt(0)]));
    const folders = new Set(
      [...new Set(index.map((entry) => posix.dirname(entry.slice(2))))].flatMap(lineageOf),
    );
    const stateOf = (name: string): GitState => {
      if (!status) return tags.has(name) ? "clean" : "ignored";
      const [tag, letters] = [tags.get(name), status.get(name)];
      if (tag === undefined)
        return lineageOf(name).some((each) => status.get(each) === "!!") ? "ignored" : "untracked";
      if (letters !== undefined) return stateOfChange(letters);
      return tag === "H" ? "clean" : "unwatched";
    };
    const { root } = this.git;
    return {
      isPartial: status === undefined,
      entryOf: (path) => ({ root, state: stateOf(pathFrom(root, path)) }),
      tracksUnder: (folder) => folders.has(pathFrom(root, folder)),
    };
  }
}

export function stateOfChange(letters: string): GitState {
  return /^(?:A[^A]| A)/.test(letters) ? "added" : "changed";
}

/** `a`, `a/b` and `a/b/c`, for the last of these. */
function lineageOf(path: string): string[] {
  return path.split("/").map((_name, at, names) => names.slice(0, at + 1).join("/"));
}

function commonFolderOf(paths: readonly string[]): string {
  const holdsAll = (folder: string): boolean => paths.every((path) => path.startsWith(`${folder}/`));
  return lineageOf(paths[0] ?? "").findLast(holdsAll) ?? "";
}

/** The innermost repository that a real folder lies in. */
export function repositoryAround(folder: string, look: Look): Promise<Repository | undefined> {
  return look.once(`repository around ${folder}`, async () => {
    if (await statsOf(join(folder, ".git"))) return new Repository(new Git(folder, look));
    return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder), look);
  });
}

/** Where a git command would run, given a want's path. */
export async function gitIn(path: string, look: Look): Promise<{ git: Git; cwd: string }> {
  const cwd = await realPathOf(look.pathOf(path));
  const repository = cwd && (await repositoryAround(cwd, look));
  if (!repository) throw new Unknown("unreadable");
  return { git: repository.git, cwd };
}
