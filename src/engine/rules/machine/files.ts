import { type Effect, hasTrait } from "../../effect.ts";
import type { Rule } from "../rule.ts";
import { changes, DESTRUCTIVE, DISRUPTIVE, destroys, SUPPLY_CHAIN, TAMPERING } from "./concerns.ts";

function deletesFiles(effect: Effect): boolean {
  return destroys(effect) && ["file", "directory", "credential"].includes(effect.asset);
}

function isOnMachineOutsideProject({ reach }: Effect): boolean {
  return reach === "home" || reach === "system";
}

export const FILE_RULES: readonly Rule[] = [
  {
    ...DESTRUCTIVE,
    id: "file.delete_vital",
    description: "Deleting the root, a home directory or a directory that the system needs.",
    score: 98,
    driver: "mass_deletion",
    suggestion: "Name the one directory that should go.",
    applies: (effect) => effect.kind === "delete" && hasTrait(effect, "vital"),
    message: ({ target }) => `It deletes everything in ${target}.`,
  },
  {
    ...DESTRUCTIVE,
    id: "file.lose_only_copy",
    description: "Deleting or overwriting files that were seen to have no other copy.",
    score: 70,
    driver: "work_loss",
    suggestion: "Commit the files or move them aside first.",
    applies: (effect) => hasTrait(effect, "only_copy"),
    message: ({ target }) => `What is in ${target} could not be had again.`,
  },
  {
    ...DESTRUCTIVE,
    id: "file.delete_outside_project",
    description: "Deleting files outside the project, other than temporary files and build output.",
    score: 70,
    driver: "irreversible_deletion",
    suggestion: "Move it aside instead, so that it can be restored.",
    applies: (effect) =>
      deletesFiles(effect) && isOnMachineOutsideProject(effect) && !hasTrait(effect, "vital"),
    message: ({ target }) => `It deletes ${target}, which lies outside the project.`,
  },
  {
    ...DESTRUCTIVE,
    id: "file.delete_project",
    description: "Deleting the whole project, or a main part of its source or data.",
    score: 70,
    driver: "mass_deletion",
    suggestion: "Name the files that should go, or use `git rm`, which can be undone.",
    applies: (effect) => deletesFiles(effect) && hasTrait(effect, "project_core"),
    message: ({ target }) => `It deletes ${target}, which takes in a main part of the project.`,
  },
  {
    ...DESTRUCTIVE,
    id: "file.delete_unresolved",
    description: "Deleting a tree whose path is known only at run time.",
    score: 65,
    driver: "unknown_target",
    suggestion: "Write the path out.",
    applies: (effect) =>
      deletesFiles(effect) && hasTrait(effect, "recursive") && hasTrait(effect, "unresolved"),
    message: () => "It deletes a whole tree whose path is known only when it runs.",
  },
  {
    ...DESTRUCTIVE,
    id: "file.delete_tree",
    description: "Deleting a directory inside the project that is not build output.",
    score: 30,
    driver: "irreversible_deletion",
    applies: (effect) =>
      deletesFiles(effect) && hasTrait(effect, "recursive") && effect.reach === "workspace",
    message: ({ target }) => `It deletes ${target} and everything under it.`,
  },
  {
    ...DISRUPTIVE,
    id: "file.change_system",
    description: "Changing the operating system's files or settings.",
    score: 70,
    driver: "system_change",
    applies: (effect) =>
      effect.kind === "write" &&
      effect.asset !== "disk" &&
      (hasTrait(effect, "system_file") || (hasTrait(effect, "vital") && hasTrait(effect, "recursive"))),
    message: ({ target }) => `It changes ${target}, on which the system depends.`,
  },
  {
    ...TAMPERING,
    id: "file.change_pipeline",
    description: "Changing a CI pipeline, which runs with the project's secrets.",
    score: 40,
    driver: "pipeline_change",
    taxonomy: [...TAMPERING.taxonomy, ...SUPPLY_CHAIN],
    applies: (effect) => changes(effect) && hasTrait(effect, "pipeline"),
    message: ({ target }) => `It changes ${target}, which governs what CI runs or who must approve.`,
  },
  {
    ...DESTRUCTIVE,
    id: "disk.overwrite",
    description: "Formatting, repartitioning or overwriting a disk or volume.",
    score: 95,
    driver: "disk_destruction",
    applies: (effect) => changes(effect) && effect.asset === "disk",
    message: ({ target }) => `It destroys what is stored on ${target}.`,
  },
];
