// What the engine and the gatherer of losses share. `gatehouse hook` loads this, so it imports no package.

export const ONLY_COPIES = ["uncommitted", "untracked", "ignored"] as const;
export const STANDINGS = ["committed", "regenerable", "madeInRun", ...ONLY_COPIES, "uncertain"] as const;
export type Standing = (typeof STANDINGS)[number];

export interface Tally {
  readonly files: number;
  readonly bytes: number;
}

/** Which of the files at a path or a glob are meant. Without any of these, all that `rm -r` would take. */
export type FileSelection = {
  /** A link stands for what lies behind it. */
  readonly follow?: boolean;
  /** Folders are left alone. */
  readonly shallow?: boolean;
  /** Globs of files that are left alone. */
  readonly except?: readonly string[];
  /** Only what `find` selects there, given this starting point as written and then these tests. */
  readonly find?: readonly string[];
  /** Only what a copy of this path or glob would replace with something different. */
  readonly from?: string;
  /** The copy takes the path's own place, even if that is a folder. */
  readonly onto?: boolean;
  /** A script file takes them, so code and settings that git ignores are taken to be generated. */
  readonly byScript?: boolean;
  /** The copy also deletes what its source lacks. */
  readonly mirror?: boolean;
};

/** What a git command takes from the working tree. */
export type ChangeSelection = {
  readonly takes: "unstaged" | "uncommitted" | "untracked" | "ignored" | "untracked_and_ignored";
  readonly pathspecs?: readonly string[];
  /** The commit whose files take their place. */
  readonly revision?: string | undefined;
  /** The first pathspec is the revision instead, if there is one of that name. */
  readonly orRevision?: boolean;
  /** It takes untracked folders too. */
  readonly folders?: boolean;
  /** It takes nested repositories too. */
  readonly repositories?: boolean;
  readonly excludes?: readonly string[];
};

/** What a git command drops from the history. */
export type CommitSelection = {
  readonly branches?: readonly string[];
  /** A stash's number, or `all`. */
  readonly stash?: string;
  /** The commit to which the branch is moved: the current one, unless one is named. */
  readonly resetTo?: string;
};

/** A selection as a want's name, which is a query string. */
export function nameOf(selection: FileSelection | ChangeSelection | CommitSelection): string | undefined {
  const query = new URLSearchParams();
  for (const [key, given] of Object.entries(selection)) {
    for (const value of [given].flat())
      if (value !== undefined && value !== false) query.append(key, `${value}`);
  }
  return query.toString().replaceAll("%2F", "/") || undefined;
}

/** A want's name, read back. */
export class Selected<Selection> {
  readonly #query: URLSearchParams;

  constructor(name = "") {
    this.#query = new URLSearchParams(name);
  }

  has(key: keyof Selection & string): boolean {
    return this.#query.has(key);
  }

  one(key: keyof Selection & string): string | undefined {
    return this.#query.get(key) ?? undefined;
  }

  all(key: keyof Selection & string): string[] {
    return this.#query.getAll(key);
  }
}

export function sumOf(tallies: readonly (Tally | undefined)[]): Tally {
  const total = (field: keyof Tally): number => tallies.reduce((sum, each) => sum + (each?.[field] ?? 0), 0);
  return { files: total("files"), bytes: total("bytes") };
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const UNITS = ["kB", "MB", "GB", "TB"];

/** As in "3,467 files (7 GB)". */
export function describeTally({ files, bytes }: Tally): string {
  const power = Math.min(Math.floor(Math.log10(bytes) / 3), UNITS.length);
  const scaled = bytes / 1000 ** power;
  const size =
    power < 1 ? countOf(bytes, "byte") : `${Number(scaled.toFixed(scaled < 10 ? 1 : 0))} ${UNITS[power - 1]}`;
  return `${countOf(files, "file")} (${size})`;
}
