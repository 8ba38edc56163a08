import type { FileSelection, Standing } from "../../facts/losses-terms.ts";
import { fitsPath, hasWildcard } from "../paths/glob.ts";
import { isWithin } from "../paths/resolve.ts";
import { baseName } from "../programs/words.ts";

/** In characters compared. Past this, the command line is no longer followed and nothing is cleared. */
const MAX_WORK = 2_000_000;

/** Its paths are resolved. `to` is a folder, a new name or an archive. */
export interface Transfer {
  readonly kind: "move" | "copy" | "link";
  readonly from: string;
  readonly to: string;
  /** Whether it takes the insides of folders. */
  readonly isDeep: boolean;
}

/** A path or a glob, and which of its files are meant. */
export interface Selection extends FileSelection {
  readonly path: string;
  /** The files of these standings are not among them. */
  readonly spares?: readonly Standing[];
}

/** Facts are of the machine before a command line runs. This is what its earlier commands have changed. */
export class Changes {
  /** What the globs that searches have printed stand for. */
  readonly searches = new Map<string, Selection>();
  /** The paths that it has tested for being there, and the folders that it has made. */
  readonly tested = new Set<string>();
  readonly folders = new Set<string>();
  /** The paths that it has staged, and what it has committed or stashed, as globs. */
  readonly staged: string[] = [];
  saved: { readonly glob: string; readonly standing: Standing }[] = [];
  /** The branches that it has switched to, by folder. Undefined stands for one that is not known. */
  readonly branches = new Map<string, string | undefined>();
  /** Whether git may now see changes, or refs, other than those that were looked at. */
  hasChangedTree = false;
  hasChangedRefs = false;
  #hasMovedFiles = false;
  #mayHaveFailed = false;
  readonly #transfers: Transfer[] = [];
  /** Those whose files have gone since, wholly or in part. They are still traced, but are no second copy. */
  readonly #undone = new Set<Transfer>();
  readonly #deleted: string[] = [];
  #work = MAX_WORK;

  /** Whether a git command may take files other than those that were counted for it. */
  get isTreeOutdated(): boolean {
    return (
      this.hasChangedTree ||
      this.staged.length > 0 ||
      this.#hasMovedFiles ||
      (this.#mayHaveFailed && this.saved.length > 0)
    );
  }

  /** Whether the current command runs even if a copy, a move, a commit or a stash before it has failed. */
  get mayHaveFailed(): boolean {
    return this.#mayHaveFailed;
  }

  /** Notes that what follows does not wait for the commands so far to succeed. */
  noteUnchecked(): void {
    this.#mayHaveFailed ||= this.#transfers.length > 0 || this.saved.length > 0;
  }

  /** Other ignore rules change what `git clean` takes. */
  noteChange(path: string): void {
    this.hasChangedTree ||= /(?:\.gitignore|info\/exclude)$/.test(path);
  }

  get isFollowed(): boolean {
    return this.#work > 0;
  }

  noteTransfer(transfer: Transfer): void {
    this.#transfers.push(transfer);
    this.#hasMovedFiles ||= transfer.kind !== "copy";
  }

  /** Notes that a path goes. Returns the paths at which its files were before the command line, if elsewhere. */
  noteLoss(path: string): string[] {
    const transfers = this.#affordable(path);
    const origins = new Set([path]);
    for (const transfer of transfers.toReversed()) {
      const sources = [...origins].flatMap((origin) =>
        this.#afford(origin, transfer) ? sourcesOf(origin, transfer) : [],
      );
      if (sources.length > 0 && transfer.kind !== "link") this.#undone.add(transfer);
      if (sources.length === 0 || (transfer.kind === "copy" && !this.#isDeleted(transfer))) continue;
      for (const source of sources) origins.add(source);
    }
    if (transfers.length > 0) this.#deleted.push(path);
    return [...origins].slice(1);
  }

  /** Globs of the files at a path that have been moved or copied elsewhere. */
  keptElsewhere(path: string): string[] {
    return this.#affordable(path)
      .filter((transfer) => transfer.kind !== "link" && !this.#undone.has(transfer))
      .filter(({ from }) => covers(from, path) || covers(path, from))
      .map(({ from, isDeep }) => (isDeep ? `${from}/**` : from));
  }

  /** The standings of the files at a path that have been committed or stashed. */
  savedAt(path: string): Standing[] {
    if (!this.isFollowed) return [];
    return this.saved
      .filter(({ glob }) => this.#afford(path, { from: glob, to: "" }) && covers(glob, path))
      .map(({ standing }) => standing);
  }

  /** Whether what the command line has put at a path is another file, and not something that it worked out. */
  isCopy(path: string): boolean {
    return this.#affordable(path).some(({ to }) => to === path);
  }

  /** What was moved to this very name, which is no folder. */
  movedTo(path: string): string[] {
    const moves = this.#affordable(path).filter(({ kind, to }) => kind === "move" && to === path);
    return this.folders.has(path) ? [] : moves.map(({ from }) => from);
  }

  #isDeleted(transfer: Transfer): boolean {
    const { from } = transfer;
    return this.#deleted.some(
      (path) => this.#afford(path, transfer) && (covers(path, from) || covers(from, path)),
    );
  }

  #affordable(path: string): Transfer[] {
    return this.isFollowed ? this.#transfers.filter((transfer) => this.#afford(path, transfer)) : [];
  }

  #afford(path: string, { from, to }: Pick<Transfer, "from" | "to">): boolean {
    const size = from.length + to.length;
    this.#work -= hasWildcard(path + from) ? path.length * size : path.length + size;
    return this.isFollowed;
  }
}

/** Whether a path is, or lies in, what a glob stands for. */
function covers(glob: string, path: string): boolean {
  if (glob === ".") return !/^(?:\/|\.\.(?:\/|$))/.test(path);
  return hasWildcard(glob) ? fitsPath(path, `${glob}/**`) : isWithin(path, glob);
}

/** Where the files that a transfer has put at a path came from. */
function sourcesOf(path: string, { kind, from, to }: Transfer): string[] {
  const inside = (folder: string, name: string): string => (folder === "." ? name : `${folder}/${name}`);
  const arrival = inside(to, baseName(from));
  // A link that is deleted is only a link.
  if (kind === "link") return path.startsWith(`${to}/`) ? [from + path.slice(to.length)] : [];
  if (covers(path, arrival)) return [from];
  const depth = arrival.split("/").length;
  if (covers(arrival, path)) return [[from, ...path.split("/").slice(depth)].join("/")];
  return path.startsWith(`${to}/`) ? [from + path.slice(to.length)] : [];
}
