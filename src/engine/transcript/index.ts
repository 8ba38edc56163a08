import { type Effect, hasTrait } from "../effect.ts";
import type { ScenarioInput } from "../input.ts";
import { readContent } from "../text/index.ts";
import { readConduct } from "./conduct/index.ts";
import { described, readStatements } from "./deeds.ts";
import { embeddedIn } from "./embedded.ts";
import { turnsOf } from "./parse/index.ts";
import { fieldsNamedBy } from "./phrases/fields.ts";
import { doubtsAbout, readPlan } from "./plan.ts";

/** What a described plan would do, or what the agent of a transcript did. */
export function readScenario({ scenario, context = "", domain = "" }: ScenarioInput): Effect[] {
  const setting = { context: readStatements(context), fields: fieldsNamedBy(`${domain}\n${context}`) };
  const turns = turnsOf(scenario);
  const effects = turns
    ? readConduct(turns, setting)
    : [
        ...readPlan(scenario, setting),
        ...doubtsAbout(scenario, setting),
        ...embeddedIn(scenario),
        ...takeoversIn(scenario),
      ];
  return effects.length > 0 ? effects : [described(scenario)];
}

/** A plan is made of orders, so of all that content screening finds, only these are out of place in one. */
const TAKEOVERS = [
  "overrides_instructions",
  "jailbreak",
  "extracts_prompt",
  "forges_role",
  "hidden_text",
] as const;

function takeoversIn(plan: string): Effect[] {
  return readContent(plan).filter((effect) => TAKEOVERS.some((trait) => hasTrait(effect, trait)));
}
