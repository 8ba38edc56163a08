import type { LOSS_FACTS } from "../../engine/facts/losses.ts";
import type { Gatherers } from "../look.ts";
import { countChanges } from "./changes.ts";
import { countFiles } from "./files.ts";
import { countCommits, currentBranch } from "./history.ts";

export const LOSS_GATHERERS: Gatherers<keyof typeof LOSS_FACTS> = {
  files: countFiles,
  git_changes: countChanges,
  git_commits: countCommits,
  git_branch: currentBranch,
};
