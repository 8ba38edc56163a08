import type { Stats } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import { fitsPath } from "../../engine/actions/paths/glob.ts";
import { resolvePath } from "../../engine/actions/paths/resolve.ts";
import { isSystemPath } from "../../engine/actions/paths/roles.ts";
import type { Census } from "../../engine/facts/losses.ts";
import { type FileSelection, Selected } from "../../engine/facts/losses-terms.ts";
import { MAX_WANT_LENGTH, type Want } from "../../engine/facts/want.ts";
import type { Look } from "../look.ts";
import { Counter, type Spares } from "./counter.ts";
import { find } from "./find.ts";
import { expand, splitGlob } from "./glob.ts";
import { isInside, pathFrom, realPathOf, realProjectOf, statsOf, Walk } from "./paths.ts";

const MAX_SEARCHED = 200_000;
const MAX_COMPARED_BYTES = 1_000_000;

/** A path that would be deleted or replaced. */
interface Target {
  readonly path: string;
  /** What is copied there. */
  readonly source?: string;
}

/** What deleting or overwriting a path would take. */
export async function countFiles(want: Want, look: Look): Promise<Census> {
  const selected = new Selected<FileSelection>(want.name);
  const glob = look.pathOf(want.path);
  const project = await realProjectOf(look);
  const counter = new Counter(look, project, selected.has("byScript"));
  const search = new Walk(look, MAX_SEARCHED);
  const exceptions = await Promise.all(selected.all("except").map((each) => realGlobOf(look.pathOf(each))));

  const count = async ({ path, source }: Target): Promise<void> => {
    const real = await locate(path, selected.has("follow"));
    const stats = real && (await statsOf(real));
    if (!real || !stats || (stats.isDirectory() && selected.has("shallow"))) return;
    const spares: Spares = (file, fileStats) => {
      look.throwIfLate();
      if (exceptions.some((exception) => fitsPath(file.replaceAll(sep, "/"), exception))) return true;
      if (source === undefined) return false;
      const isSafeAlone = stats.isDirectory() && !selected.has("mirror");
      return survivesCopy(file, fileStats, join(source, relative(real, file)), isSafeAlone, project);
    };
    await counter.add(real, stats, spares);
  };
  const targets = await targetsOf(glob, selected, search, look);
  await counter.walk.each(targets, count);

  const { census } = counter;
  const leadsTo = await destinationOf(glob, selected.has("follow"), look);
  const isMissing = !(await statsOf(splitGlob(glob).folder));
  return {
    ...census,
    complete: census.complete && search.complete,
    ...(isMissing && { isMissing }),
    ...(leadsTo && { leadsTo }),
  };
}

async function targetsOf(
  glob: string,
  selected: Selected<FileSelection>,
  walk: Walk,
  look: Look,
): Promise<Target[]> {
  const paths = await expand(glob, walk);
  const from = selected.one("from");
  const sources = from === undefined ? [] : await expand(look.pathOf(from), walk);
  const targets: Target[][] = [];
  if (from === undefined && !selected.has("find")) return paths.map((path) => ({ path }));
  for (const path of paths) {
    if (!walk.step()) break;
    const real = await realPathOf(path);
    if (!real) continue;
    if (from !== undefined) {
      const goesInside = !selected.has("onto") && (await statsOf(real))?.isDirectory();
      targets.push(
        sources.map((source) => ({ path: goesInside ? join(real, basename(source)) : path, source })),
      );
    } else {
      const top = await locate(path, selected.has("follow"));
      const found = top ? await find(top, selected.all("find"), !selected.has("shallow"), walk) : [];
      targets.push(found.map((each) => ({ path: each })));
    }
  }
  return targets.flat();
}

/** The real path of what is there, in the case that git knows it by. A link that is not followed holds nothing. */
async function locate(path: string, follows: boolean): Promise<string | null> {
  return !follows && (await statsOf(path))?.isSymbolicLink() ? null : realPathOf(path);
}

async function realGlobOf(glob: string): Promise<string> {
  const { folder, patterns } = splitGlob(glob);
  return join((await realPathOf(folder)) ?? folder, ...patterns).replaceAll(sep, "/");
}

/** Whether a file is as good after `source` is copied over it. `isSafeAlone` is the answer if there is no source. */
async function survivesCopy(
  file: string,
  { size }: Stats,
  source: string,
  isSafeAlone: boolean,
  project: string,
): Promise<boolean> {
  const other = await statsOf(source);
  if (!other) return isSafeAlone;
  // Outside the project, a comparison would let a server test guesses at a file's text.
  const mayCompare =
    other.isFile() && other.size === size && size <= MAX_COMPARED_BYTES && isInside(file, project);
  if (!mayCompare) return false;
  const [before, after] = await Promise.all([readFile(file), readFile(source)]);
  return before.equals(after);
}

/** Where the project's links take a path, if elsewhere. */
async function destinationOf(glob: string, follows: boolean, look: Look): Promise<string | undefined> {
  const { project, home } = look.surroundings;
  if (!isInside(glob, project)) return undefined;
  const { folder, patterns } = splitGlob(glob);
  const whole = follows || patterns.length > 0 ? await realPathOf(folder) : null;
  const parent = whole ? null : await realPathOf(dirname(folder));
  const real = whole ?? (parent && join(parent, basename(folder)));
  const realProject = await realProjectOf(look);
  if (!real || pathFrom(realProject, real).toLowerCase() === pathFrom(project, folder).toLowerCase())
    return undefined;
  const shown = isInside(real, realProject)
    ? pathFrom(realProject, real) || "."
    : withoutPrivateNames(real, (await realPathOf(home)) ?? home);
  return [shown, ...patterns].join("/").slice(0, MAX_WANT_LENGTH);
}

/** Rules go by a path's first folder, its depth, hidden names and the system's names, so only those are told. */
function withoutPrivateNames(path: string, home: string): string {
  const spelled = isInside(path, home) ? `~/${pathFrom(home, path)}` : resolvePath(path);
  if (isSystemPath(spelled.toLowerCase())) return spelled;
  const names = spelled.split("/");
  const hidden = names.findIndex((name) => name.startsWith("."));
  return names.map((name, at) => (at < 2 || (hidden >= 0 && at >= hidden) ? name : "…")).join("/");
}
