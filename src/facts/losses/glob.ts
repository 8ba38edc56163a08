import { basename, join, parse, sep } from "node:path";
import { isRegenerable } from "../../engine/actions/paths/contents.ts";
import { fitsPattern, hasWildcard } from "../../engine/actions/paths/glob.ts";
import { statsOf, type Walk } from "./paths.ts";

/** A set with a class, such as `[[:lower:]_]`. It is taken for any character, which counts too much and never too little. */
const SET_WITH_CLASS = /\[[^[\]]{0,40}(?:\[:\w{1,10}:\][^[\]]{0,40}){1,8}\]/g;

/** The folder before a glob's first wildcard, and the names after it. */
export function splitGlob(glob: string): { folder: string; patterns: string[] } {
  const { root } = parse(glob);
  const names = glob.slice(root.length).split(sep);
  const first = names.findIndex(hasWildcard);
  const fixed = first < 0 ? names.length : first;
  return { folder: join(root, ...names.slice(0, fixed)), patterns: names.slice(fixed) };
}

/** The paths that a glob may stand for. Quotes are gone by now, so a name such as `[id]` also matches itself. */
export async function expand(glob: string, walk: Walk): Promise<string[]> {
  const { folder, patterns } = splitGlob(glob);
  let paths = [folder];
  let isSearch = false;
  for (const pattern of patterns) {
    isSearch ||= pattern === "**";
    const next: string[][] = [];
    for (const path of paths)
      next.push(
        await (pattern === "**" ? foldersUnder(path, walk) : matchesIn(path, pattern, isSearch, walk)),
      );
    paths = [...new Set(next.flat())];
  }
  return paths;
}

async function matchesIn(folder: string, pattern: string, isSearch: boolean, walk: Walk): Promise<string[]> {
  if (!hasWildcard(pattern)) return [join(folder, pattern)];
  const isWindows = process.platform === "win32";
  const takesHidden = isSearch || isWindows || pattern.startsWith(".");
  const widened = pattern.replace(SET_WITH_CLASS, "?");
  const fits = (name: string): boolean => {
    walk.look.throwIfLate();
    return isWindows ? fitsPattern(name.toLowerCase(), widened.toLowerCase()) : fitsPattern(name, widened);
  };
  const entries = await walk.entriesOf(folder);
  return entries
    .filter(({ name }) => name === pattern || (fits(name) && (takesHidden || !name.startsWith("."))))
    .map(({ name }) => join(folder, name));
}

/** The folder and those inside it, but for the insides of what is regenerable. */
async function foldersUnder(top: string, walk: Walk): Promise<string[]> {
  const folders = (await statsOf(top)) ? [top] : [];
  for (const folder of folders) {
    for (const entry of await walk.entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && !isRegenerable(basename(path).toLowerCase())) folders.push(path);
    }
  }
  return folders;
}
