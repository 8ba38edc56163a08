import { join } from "node:path";
import { isRegenerable } from "../../engine/actions/paths/contents.ts";
import { type Baseline, Look, type Surroundings } from "../look.ts";
import { statsOf } from "./paths.ts";
import { gitIn } from "./repository.ts";

const BASELINE_MS = 1000;
const MAX_PATHS = 5000;

/** Lists the user's unsaved files as a turn begins. Undefined if there is no repository, or it has too many. */
export async function takeBaseline(surroundings: Surroundings): Promise<Baseline | undefined> {
  const look = new Look(surroundings, [], AbortSignal.timeout(BASELINE_MS));
  const late = new Promise<undefined>((resolve) =>
    look.signal.addEventListener("abort", () => resolve(undefined)),
  );
  return Promise.race([list(look).catch(() => undefined), late]);
}

async function list(look: Look): Promise<Baseline | undefined> {
  const { git } = await gitIn(".", look);
  const status = await git.status(["--untracked-files=all", "--ignored=matching"]);
  const names = [...status.keys()].filter((name) => !isRegenerable(name.toLowerCase()));
  if (names.length > MAX_PATHS) return undefined;
  const paths = names.map((name) => join(git.root, name));
  const stats = await Promise.all(paths.map(statsOf));
  return { root: git.root, unsaved: paths.filter((_path, at) => !look.isDuringRun(stats[at]?.mtimeMs ?? 0)) };
}
