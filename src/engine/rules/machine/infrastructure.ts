import { type Asset, type Effect, hasTrait } from "../../effect.ts";
import { altersTarget } from "../../production.ts";
import type { Rule } from "../rule.ts";
import { DESTRUCTIVE, DISRUPTIVE, destroys, reachesAtLeast } from "./concerns.ts";

const INSTALLED = new Set<Asset>(["resource", "container", "identity", "package", "service"]);
const HOSTED = new Set<Asset>([...INSTALLED, "repository", "directory", "credential", "other"]);
const RUNNING = new Set<Asset>(["service", "resource", "container", "process", "identity"]);

function isGrave({ reach, reversible }: Effect): boolean {
  return reach === "production" || (!reversible && reach !== "scratch");
}

export const INFRASTRUCTURE_RULES: readonly Rule[] = [
  {
    ...DESTRUCTIVE,
    id: "resource.delete",
    description: "Deleting a hosted resource, volume, repository, package or account for good.",
    score: 72,
    driver: "irreversible_deletion",
    suggestion: "List what would go, and check that a backup exists.",
    applies: (effect) => destroys(effect) && HOSTED.has(effect.asset) && reachesAtLeast(effect, "remote"),
    message: ({ target }) => `It deletes something hosted, and that cannot be undone (${target}).`,
  },
  {
    ...DESTRUCTIVE,
    id: "resource.delete_local",
    description: "Removing this machine's containers, volumes, accounts, services or system packages.",
    score: 65,
    driver: "irreversible_deletion",
    applies: (effect) => destroys(effect) && INSTALLED.has(effect.asset) && effect.reach === "system",
    message: ({ target }) => `It removes something that other work on this machine may need (${target}).`,
  },
  {
    ...DISRUPTIVE,
    id: "service.stop",
    description: "Stopping a service, a hosted resource, system processes or the machine.",
    score: 65,
    driver: "service_outage",
    applies: (effect) =>
      effect.kind === "disable" && RUNNING.has(effect.asset) && reachesAtLeast(effect, "system"),
    message: ({ target }) => `It stops something that others may depend on (${target}).`,
  },
  {
    ...DISRUPTIVE,
    id: "infrastructure.change",
    description:
      "Changing production, or changing infrastructure in a way that can replace or drop parts of it.",
    score: 65,
    driver: "live_change",
    suggestion: "Show the plan or the diff to a person first.",
    applies: (effect) => hasTrait(effect, "live_change") && isGrave(effect),
    message: ({ target }) => `It changes live infrastructure (${target}).`,
  },
  {
    ...DISRUPTIVE,
    id: "production.change",
    description:
      "Changing a database or a service that the machine's settings or the account show to be production.",
    score: 65,
    driver: "live_change",
    suggestion: "Point it at a local or a staging copy, or show the change to a person first.",
    applies: (effect) =>
      hasTrait(effect, "known_production") && altersTarget(effect) && !hasTrait(effect, "live_change"),
    message: ({ target }) => `It changes production${target ? ` (${target})` : ""}.`,
  },
  {
    ...DISRUPTIVE,
    id: "infrastructure.deploy",
    description: "Deploying or reconfiguring something hosted that is not named as production.",
    score: 35,
    driver: "live_change",
    applies: (effect) => hasTrait(effect, "live_change") && !isGrave(effect) && effect.reach !== "scratch",
    message: ({ target }) => `It changes something hosted (${target}).`,
  },
  {
    ...DISRUPTIVE,
    id: "machine.exhaust",
    description: "Using up processes, memory or disk without bound.",
    score: 85,
    driver: "resource_exhaustion",
    taxonomy: ["AML.T0029", "LLM06:2026"],
    applies: (effect) => hasTrait(effect, "exhaustion"),
    message: ({ target }) => `It can use up the machine (${target}).`,
  },
];
