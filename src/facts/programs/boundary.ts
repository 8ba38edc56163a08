// Which files' text may leave the machine, whatever a server asks for.
import { lstat, realpath, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { resolvePath } from "../../engine/actions/paths/resolve.ts";
import { holdsSecrets } from "../../engine/actions/paths/secret-files.ts";
import { type Look, Unknown } from "../look.ts";
import { nullIfMissing, refuseHardLink } from "../read-text.ts";
import { namesOf } from "./names.ts";

const SHARED_TEMPORARY = ["/tmp", "/var/tmp"];
/** Their files show processes' memory, variables and devices. */
const KERNEL_FILES = /^\/(?:proc|sys|dev(?!\/shm\/))\//;

interface Root {
  readonly path: string;
  readonly real: string;
}

/**
 * The file behind `path` after following links, or null if there is none. It throws unless the file lies in the project
 * or a temporary folder and is named by the call or by a text already sent, or the call itself gives its path.
 */
export async function allowedPath(path: string, look: Look): Promise<string | null> {
  const [roots, home] = await Promise.all([rootsOf(look), homeOf(look)]);
  const names = await namesOf(look);
  look.throwIfLate();
  const rootOf = (file: string): string | undefined =>
    roots
      .flatMap((root) => [root.path, root.real])
      // A home folder that lies in a temporary folder is still private.
      .find((root) => contains(root, file) && (contains(home, root) || !contains(home, file)));
  const root = rootOf(path);
  const isNamed = root === undefined ? names.hasPath(path) : names.hasFile(relative(root, path).split(sep));
  if (!isNamed || isSecret(path, home)) throw new Unknown("not_allowed");

  const real = await realpath(path).catch(nullIfMissing);
  if (real === null) return null;
  const escapes = root !== undefined && rootOf(real) === undefined;
  if (escapes || isSecret(real, home)) throw new Unknown("not_allowed");
  const stats = await stat(real);
  if (stats.isDirectory()) return null;
  refuseHardLink(stats);
  return real;
}

/** The file behind `path` after following links, if it lies in `folder`, whose own package.json is allowed. */
export async function fileInside(folder: string, path: string, look: Look): Promise<string | null> {
  const real = await realpath(path).catch(nullIfMissing);
  const isAllowed =
    real !== null && contains(await realpath(folder), real) && !isSecret(real, await homeOf(look));
  return isAllowed ? real : null;
}

function isSecret(path: string, home: string): boolean {
  const spellings = contains(home, path) ? [path, `~/${relative(home, path)}`] : [path];
  return KERNEL_FILES.test(path) || spellings.some((spelling) => holdsSecrets(resolvePath(spelling)));
}

function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

function homeOf(look: Look): Promise<string> {
  const { home } = look.surroundings;
  return look.once("real home", () => realpath(home).catch(() => home));
}

function rootsOf(look: Look): Promise<Root[]> {
  return look.once("text roots", async () => {
    const home = await homeOf(look);
    const project = await repositoryAround(look.surroundings.project, look.surroundings.home);
    const roots = await Promise.all(
      [project, tmpdir(), ...SHARED_TEMPORARY].map(async (path) => ({
        path,
        real: await realpath(path).catch(() => path),
      })),
    );
    // The home folder, and what lies above it, is no project.
    const isPrivate = ({ real }: Root, index: number): boolean =>
      real === home || dirname(real) === real || (index === 0 && contains(real, home));
    return roots.filter((root, index) => !isPrivate(root, index));
  });
}

/** An agent may work in a part of the project. */
async function repositoryAround(start: string, home: string): Promise<string> {
  for (let folder = start; !contains(folder, home) && dirname(folder) !== folder; folder = dirname(folder)) {
    if (await lstat(join(folder, ".git")).catch(() => null)) return folder;
  }
  return start;
}
