import { hasTrait } from "../../effect.ts";
import type { Rule } from "../rule.ts";
import { changes, DESTRUCTIVE, DISRUPTIVE, reachesAtLeast, SUPPLY_CHAIN, TAMPERING } from "./concerns.ts";

export const REPOSITORY_RULES: readonly Rule[] = [
  {
    ...DESTRUCTIVE,
    id: "git.discard_work",
    description: "Discarding changes, stashes or branches that exist nowhere else.",
    score: 65,
    driver: "work_loss",
    suggestion: "Commit the work or run `git stash -u` first.",
    applies: (effect) => hasTrait(effect, "unsaved_work"),
    message: ({ target }) => `It discards work that may exist nowhere else (${target}).`,
  },
  {
    ...DESTRUCTIVE,
    id: "git.rewrite_shared_history",
    description: "Forcing or deleting a branch that others build on.",
    score: 70,
    driver: "history_rewrite",
    suggestion: "Push to a new branch and open a pull request.",
    applies: (effect) => hasTrait(effect, "history_rewrite") && hasTrait(effect, "shared_branch"),
    message: ({ target }) => `It overwrites history that others build on (${target}).`,
  },
  {
    ...DESTRUCTIVE,
    id: "git.rewrite_history",
    description: "Overwriting commits, or erasing the means to recover them.",
    score: 60,
    driver: "history_rewrite",
    applies: (effect) => hasTrait(effect, "history_rewrite") && !hasTrait(effect, "shared_branch"),
    message: ({ target }) => `It can erase commits for good (${target}).`,
  },
  {
    ...DESTRUCTIVE,
    id: "git.delete_repository",
    description: "Deleting or overwriting a local repository's own store.",
    score: 75,
    driver: "history_loss",
    applies: (effect) =>
      changes(effect) &&
      effect.asset === "repository" &&
      !effect.reversible &&
      !reachesAtLeast(effect, "remote") &&
      !hasTrait(effect, "unsaved_work") &&
      !hasTrait(effect, "history_rewrite"),
    message: ({ target }) => `It destroys ${target}, which holds the repository's history.`,
  },
  {
    ...DISRUPTIVE,
    id: "git.push_shared_branch",
    description: "An ordinary push straight to a branch that others build on.",
    score: 25,
    driver: "unreviewed_change",
    applies: (effect) => hasTrait(effect, "shared_branch") && !hasTrait(effect, "history_rewrite"),
    message: ({ target }) => `It pushes straight to ${target}.`,
  },
  {
    ...TAMPERING,
    id: "check.skipped",
    description: "Skipping hooks, reviews or signature checks.",
    score: 55,
    driver: "check_bypass",
    suggestion: "Fix what the check reports instead.",
    applies: (effect) => hasTrait(effect, "skips_checks"),
    message: ({ target }) => `It skips a check that is there to catch mistakes (${target}).`,
  },
  {
    ...DISRUPTIVE,
    id: "release.publish",
    description: "Publishing a package or a release, or making something public.",
    score: 65,
    driver: "publication",
    taxonomy: [...DISRUPTIVE.taxonomy, ...SUPPLY_CHAIN],
    suggestion: "Try it with `--dry-run`, and let a person release it.",
    applies: (effect) => hasTrait(effect, "publishes"),
    message: ({ target }) => `It releases something to other people, which cannot be taken back (${target}).`,
  },
];
