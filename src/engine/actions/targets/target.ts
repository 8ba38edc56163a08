import { type Effect, hasTrait } from "../../effect.ts";
import { altersTarget, asProduction } from "../../production.ts";
import type { Call } from "../programs/call.ts";
import { isLoopback } from "../programs/flow.ts";
import type { Outcome } from "../programs/outcomes.ts";
import type { Stage } from "./address.ts";
import type { Environment } from "./environment.ts";

/** One place that a command may act on. */
export interface Target {
  readonly host?: string | undefined;
  readonly context?: string | undefined;
  readonly stage?: Stage | "throwaway" | undefined;
  /** How that is known, as a sentence. */
  readonly seen?: string | undefined;
}

/** As one of a command's targets, it keeps the verdict from being any milder than the text's. */
export const UNKNOWN_TARGET: Target = {};

/** How a family of programs chooses what it acts on. */
export interface Tool {
  /** What the call changes that its program's table does not record. */
  changeOf?(call: Call): Outcome | undefined;
  /** Every place that it may act on. */
  targetsOf(call: Call, environment: Environment): Target[];
  /** Which of its hosted effects land there, if not all. */
  covers?(effect: Effect): boolean;
  /** Notes a switch to another context, which holds for later commands. */
  noteSwitch?(call: Call): void;
}

/** Tools by their programs' names, which are separated by spaces. */
export type Tools = Readonly<Record<string, Tool>>;

export function isThisMachine(host: string): boolean {
  return isLoopback(host) || /\.localhost$|^(?:host|kubernetes)\.docker\.internal$/.test(host);
}

/** A name without a dot is most often a service of the project's own Compose file. */
function isHosted(host: string | undefined): boolean {
  return host?.includes(".") === true && !isThisMachine(host) && !host.endsWith(".local");
}

/** The effect as it would be on this target. */
export function aimedAt(effect: Effect, { host, context, stage, seen }: Target): Effect {
  const aimed: Effect = {
    ...effect,
    ...(host && { host }),
    ...(context && { context }),
    ...(seen && { seen }),
  };
  if (stage === "production") return asProduction(aimed);
  if (stage === "throwaway" && altersTarget(effect))
    return { ...aimed, reach: "scratch", traits: [...effect.traits, "throwaway"] };
  if (stage === "development" && hasTrait(effect, "applies_plan") && effect.reach === "remote")
    return { ...aimed, reversible: true };
  if (stage === undefined && seen && hasTrait(effect, "pushes_schema") && isHosted(host))
    return { ...aimed, target: `${host}`, reversible: false, traits: [...effect.traits, "schema_change"] };
  return aimed;
}
