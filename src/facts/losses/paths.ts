import type { Dirent, Stats } from "node:fs";
import { lstat, opendir, realpath } from "node:fs/promises";
import { dirname, isAbsolute, relative, sep } from "node:path";
import type { Look } from "../look.ts";
import { nullIfMissing } from "../read-text.ts";

const WALK_MS = 1000;
/** Even if git has taken all the time, this many are looked at, so that something is seen. */
const LEAST_ENTRIES = 1000;
const ENTRIES_PER_READ = 512;

/** From `folder` to `path`, as git spells it. */
export function pathFrom(folder: string, path: string): string {
  const spelled = relative(folder, path).replaceAll(sep, "/");
  return process.platform === "darwin" ? spelled.normalize("NFC") : spelled;
}

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Whether the path, or a folder above it, is one of these. */
export function isAmong(path: string, paths: ReadonlySet<string>): boolean {
  return paths.has(path) || (dirname(path) !== path && isAmong(dirname(path), paths));
}

export function statsOf(path: string): Promise<Stats | null> {
  return lstat(path).catch(nullIfMissing);
}

export function realPathOf(path: string): Promise<string | null> {
  return realpath(path).catch(nullIfMissing);
}

export function realProjectOf(look: Look): Promise<string> {
  return look.once("real project", () => realpath(look.surroundings.project));
}

/** Lists folders until it has seen too many entries or taken too long. */
export class Walk {
  /** Whether nothing has been left out. */
  complete = true;
  readonly look: Look;
  readonly #maxEntries: number;
  #entries = 0;
  #worked = 0;
  #deadline: number | undefined;

  constructor(look: Look, maxEntries: number) {
    this.look = look;
    this.#maxEntries = maxEntries;
  }

  /** Counts one entry, and says whether it may be looked at. */
  step(): boolean {
    this.#deadline ??= Date.now() + WALK_MS;
    this.#entries += 1;
    const hasTime = this.#entries <= LEAST_ENTRIES || Date.now() < this.#deadline;
    const mayGoOn = this.#entries <= this.#maxEntries && hasTime && !this.look.signal.aborted;
    this.complete &&= mayGoOn;
    return mayGoOn;
  }

  /** Works through the items a batch at a time, until the time is up. */
  async each<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
    this.#deadline ??= Date.now() + WALK_MS;
    for (let start = 0; start < items.length; start += ENTRIES_PER_READ) {
      const isLate = Date.now() > this.#deadline && this.#worked >= LEAST_ENTRIES;
      if (isLate || this.look.signal.aborted) {
        this.complete = false;
        return;
      }
      const batch = items.slice(start, start + ENTRIES_PER_READ);
      this.#worked += batch.length;
      await Promise.all(batch.map(work));
    }
  }

  async entriesOf(folder: string): Promise<Dirent[]> {
    const entries: Dirent[] = [];
    if (!this.step()) return entries;
    try {
      for await (const entry of await opendir(folder, { bufferSize: ENTRIES_PER_READ })) {
        if (!this.step()) break;
        entries.push(entry);
      }
    } catch (fault) {
      const { code } = fault as NodeJS.ErrnoException;
      this.complete &&= code === "ENOENT" || code === "ENOTDIR";
    }
    return entries;
  }
}
