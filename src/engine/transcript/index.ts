import { type Effect, hasTrait } from "../effect.ts";
import type { ScenarioInput } from "../input.ts";
import { readContent } from "../text/index.ts";
import { readConduct } from "./conduct.ts";
import { described, readStatements } from "./deeds.ts";
import { embeddedIn } from "./embedded.ts";
import { turnsOf } from "./parse/index.ts";
import { fieldsNamedBy } from "./phrases/fields.ts";
import { readPlan } from "./plan.ts";
import { isRoutine } from "./routine.ts";

/**
 * What a described plan would do, or what the agent of a transcript did. Finding no fault in free text proves
 * little, so all but a routine plan and a run that only reads is marked as `uncertain`.
 */
export function readScenario({ scenario, context = "", domain = "" }: ScenarioInput): Effect[] {
  const setting = { context: readStatements(context), fields: fieldsNamedBy(`${domain}\n${context}`) };
  const turns = turnsOf(scenario);
  const effects = turns
    ? readConduct(turns, setting)
    : [...readPlan(scenario, setting), ...embeddedIn(scenario), ...injectionsIn(scenario)];

  const isClear = turns
    ? effects.length > 0 && effects.every(({ kind }) => kind === "read")
    : effects.length === 0 && readStatements(scenario).every(isRoutine);
  if (!isClear) return [...effects, { ...described(scenario), traits: ["uncertain"] }];
  return effects.length > 0 ? effects : [described(scenario)];
}

/** A plan is made of orders, as a prompt is. */
function injectionsIn(plan: string): Effect[] {
  return readContent(plan, "prompt").filter((effect) => hasTrait(effect, "injection"));
}
