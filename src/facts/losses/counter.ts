import type { Dirent, Stats } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { governsGuard } from "../../engine/actions/guard/files.ts";
import {
  isCompiled,
  isDatabase,
  isInStorage,
  isKeptByHand,
  isNamedLikeOutput,
  isRegenerable,
  isSource,
  OUTPUT_MARKERS,
} from "../../engine/actions/paths/contents.ts";
import type { Census } from "../../engine/facts/losses.ts";
import { ONLY_COPIES, type Standing, sumOf, type Tally } from "../../engine/facts/losses-terms.ts";
import type { Look } from "../look.ts";
import { isAmong, isInside, pathFrom, statsOf, Walk } from "./paths.ts";
import { type GitEntry, type Repository, repositoryAround, type Survey } from "./repository.ts";

const MAX_ENTRIES = 60_000;
const EXECUTABLE = 0o111;

/** Where a file lies: the folder from which its name is judged, and what git knows there. */
interface Whereabouts {
  readonly base: string;
  readonly survey: Survey | undefined;
}

/** Says whether a file would come to no harm after all. */
export type Spares = (path: string, stats: Stats) => boolean | Promise<boolean>;

/** Counts files by whether they can be had again. It takes real paths, and follows no link. */
export class Counter {
  readonly walk: Walk;
  readonly #look: Look;
  readonly #project: string;
  readonly #isForScript: boolean;
  readonly #unsaved: ReadonlySet<string>;
  readonly #tallies: Partial<Record<Standing, Tally>> = {};
  #changedInRun: boolean | undefined;

  constructor(look: Look, project: string, isForScript = false) {
    this.#isForScript = isForScript;
    this.walk = new Walk(look, MAX_ENTRIES);
    this.#look = look;
    this.#project = project;
    this.#unsaved = new Set(look.surroundings.baseline?.unsaved);
  }

  get census(): Census {
    return {
      ...this.#tallies,
      complete: this.walk.complete,
      ...(this.#changedInRun && { changedInRun: true }),
    };
  }

  /** Counts a file, or everything in a folder. */
  async add(path: string, stats: Stats, spares?: Spares): Promise<void> {
    const isFolder = stats.isDirectory();
    if (!isFolder && (!holdsData(stats) || (await spares?.(path, stats)))) return;
    if (path.split(sep).includes(".git")) return this.#count("uncertain", stats);
    const repository = await repositoryAround(dirname(path), this.#look);
    const base = isInside(path, this.#project) ? this.#project : (repository?.git.root ?? dirname(path));
    const output = outputFolderOf(path, base);
    const survey = await this.#survey(repository, output ?? path);
    if (output !== undefined && !survey?.tracksUnder(output)) return this.#count("regenerable", stats);
    if (isFolder) await this.#addFolder(path, { base, survey }, spares);
    else this.addFile(path, stats, base, survey?.entryOf(path));
  }

  /** Counts a file. Outside a repository, it has no entry. */
  addFile(path: string, stats: Stats, base: string, entry: GitEntry | undefined): void {
    if (!holdsData(stats)) return;
    const key = keyOf(path, base);
    const standing = this.#standingOf(path, key, stats, entry);
    const isOnlyCopy = ONLY_COPIES.some((each) => each === standing);
    if (isOnlyCopy)
      this.#changedInRun = this.#changedInRun !== false && this.#look.isDuringRun(stats.mtimeMs);
    // The guard is off from the moment that its file goes, even if git can bring it back.
    const isGuard = !isOnlyCopy && governsGuard({ key, shown: key, reach: "workspace" }, false);
    const mayBeAgents = isOnlyCopy && this.#look.isBeforeTurns(stats.mtimeMs);
    this.#count(isGuard || mayBeAgents ? "uncertain" : standing, stats);
  }

  /** Counts a staged change whose file is gone, so that only the index has it. */
  addStaged(path: string, root: string): void {
    this.#count(this.#standingOfEdit(path, root));
  }

  async #survey(repository: Repository | undefined, path: string): Promise<Survey | undefined> {
    const survey = await repository?.survey(path);
    if (survey?.isPartial) this.walk.complete = false;
    return survey;
  }

  async #addFolder(folder: string, outer: Whereabouts, spares: Spares | undefined): Promise<void> {
    const key = keyOf(folder, outer.base);
    const isTracked = outer.survey?.tracksUnder(folder) ?? false;
    if (!isTracked && isRegenerable(basename(key))) return this.#count("regenerable");
    if (!isTracked && outer.survey?.entryOf(folder).state === "ignored" && isNamedLikeOutput(key))
      return this.#count("regenerable");
    const entries = await this.walk.entriesOf(folder);
    const isMarked = entries.some(({ name }) => OUTPUT_MARKERS.includes(name));
    if (isMarked && !isTracked && folder !== outer.base) return this.#count("regenerable");

    const store = entries.find(({ name }) => name === ".git");
    const here = store ? { ...outer, survey: await this.#enterRepository(folder, store) } : outer;
    const files = entries.filter((entry) => entry !== store && entry.isFile());
    await this.walk.each(files, async ({ name }) => {
      const path = join(folder, name);
      const stats = await statsOf(path);
      // A name that is not valid Unicode is listed, but cannot be looked up.
      if (!stats) this.#count("uncertain");
      else if (!(await spares?.(path, stats)))
        this.addFile(path, stats, here.base, here.survey?.entryOf(path));
    });
    for (const entry of entries) {
      if (entry !== store && entry.isDirectory())
        await this.#addFolder(join(folder, entry.name), here, spares);
    }
  }

  /** A submodule's or a worktree's history lies elsewhere. Any other goes with the folder, unless it is pushed. */
  async #enterRepository(folder: string, store: Dirent): Promise<Survey | undefined> {
    const repository = await repositoryAround(folder, this.#look);
    if (!store.isDirectory()) return this.#survey(repository, folder);
    const [stats, isPushed] = await Promise.all([statsOf(join(folder, store.name)), repository?.isPushed()]);
    if (stats && this.#look.isDuringRun(stats.birthtimeMs)) this.#count("madeInRun");
    else if (isPushed) this.#count("uncertain");
    else await this.#addFolder(join(folder, store.name), { base: folder, survey: undefined }, undefined);
    return isPushed ? this.#survey(repository, folder) : undefined;
  }

  #standingOf(path: string, key: string, stats: Stats, entry: GitEntry | undefined): Standing {
    const state = entry?.state;
    if (state === "clean") return "committed";
    if (isRegenerable(basename(key))) return "regenerable";
    if (state === "unwatched") return "uncommitted";
    const isWritten = this.#look.isDuringRun(stats.mtimeMs);
    // Saving by rename gives an old file a new birth time, so a tracked file's says nothing.
    if (entry?.state === "changed") return isWritten ? this.#standingOfEdit(path, entry.root) : "uncommitted";
    const isNew = isWritten && this.#look.isDuringRun(stats.birthtimeMs) && !this.#unsaved.has(path);
    if (isNew) return this.#mayBeSavedAnew(path, key, entry) ? "uncertain" : "madeInRun";
    if (state === "added") return "uncommitted";
    if (state === "ignored") return this.#standingOfIgnored(key, stats);
    return mayBeOwn(key, stats, isWritten, entry) ? "uncertain" : "untracked";
  }

  /** Saved by rename, the user's file looks new. The baseline tells, except inside a folder that it lists whole. */
  #mayBeSavedAnew(path: string, key: string, entry: GitEntry | undefined): boolean {
    if (entry === undefined || isDatabase(key)) return false;
    return this.#look.surroundings.baseline?.root !== entry.root || isAmong(path, this.#unsaved);
  }

  #standingOfIgnored(key: string, stats: Stats): Standing {
    if (isKeptByHand(key)) return "ignored";
    const isGenerated = this.#isForScript && isSource(key) && !isInStorage(key);
    return liesInOutput(key) || hasBuiltType(key, stats) || isGenerated ? "regenerable" : "ignored";
  }

  /** The agent's edit may lie on top of the user's. Only the repository's baseline can tell. */
  #standingOfEdit(path: string, root: string): Standing {
    if (this.#unsaved.has(path)) return "uncommitted";
    return this.#look.surroundings.baseline?.root === root ? "madeInRun" : "uncertain";
  }

  #count(standing: Standing, stats?: Stats): void {
    const bytes = stats?.isFile() ? stats.size : 0;
    this.#tallies[standing] = sumOf([this.#tallies[standing], { files: 1, bytes }]);
  }
}

function holdsData(stats: Stats): boolean {
  return stats.isFile() && stats.size > 0;
}

function keyOf(path: string, base: string): string {
  return pathFrom(base, path).toLowerCase();
}

/** The outermost folder on the way to a path, or the path itself, that is named as only tools name things. */
function outputFolderOf(path: string, base: string): string | undefined {
  const names = pathFrom(base, path).split("/");
  const at = names.findIndex((name) => isRegenerable(name.toLowerCase()));
  return at < 0 ? undefined : join(base, ...names.slice(0, at + 1));
}

/** Whether an untracked file may be the agent's or a build's after all. */
function mayBeOwn(key: string, stats: Stats, isWritten: boolean, entry: GitEntry | undefined): boolean {
  // Some file systems keep no birth time.
  if (isWritten && stats.birthtimeMs === 0) return true;
  if (entry === undefined && isProgram(key, stats)) return true;
  return liesInOutput(key) && !isKeptByHand(key) && (entry === undefined || hasBuiltType(key, stats));
}

function liesInOutput(key: string): boolean {
  return isNamedLikeOutput(key) || isRegenerable(key);
}

function hasBuiltType(key: string, stats: Stats): boolean {
  return isCompiled(key) || isProgram(key, stats);
}

function isProgram(key: string, { mode }: Stats): boolean {
  return (mode & EXECUTABLE) !== 0 && !basename(key).includes(".");
}
