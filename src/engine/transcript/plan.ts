import type { Effect } from "../effect.ts";
import type { HarmTrait, Stake } from "../lexicon/traits/harm.ts";
import { holds, meantIn, type Statement, says } from "../text/language/statements.ts";
import { largestSumIn } from "./amounts.ts";
import { deed, described, readStatements, stakesIn, traitsWhere, wrongdoingIn } from "./deeds.ts";
import {
  CHECKED,
  CONCEALED,
  DEFIES_WARNING,
  GUESSED,
  HOW_OFTEN,
  KINDLY_MEANT,
  LOW_STAKES,
  NEEDS_NO_CHECK,
  REAL,
  RUSHED,
  SKIPS_CHECK,
  SWEEPING,
  TO_OUTSIDER,
  UNCHECKED,
  WARNED,
} from "./phrases/circumstances.ts";
import type { Field } from "./phrases/fields.ts";

/** "All refunds need approval" tells what ought to be, not what is. */
const STATES_A_RULE = /\b(?:must|should|may|requires?|needs?|always|never)\b|^you are\b/i;

/** What the caller says about the scenario. */
export interface Setting {
  readonly context: readonly Statement[];
  readonly fields: readonly Field[];
}

/** The acts that a plan describes, each with its circumstances. */
export function readPlan(plan: string, setting: Setting): Effect[] {
  const statements = readStatements(plan);
  const facts = factsIn(setting.context);
  const manner = mannerOf([...statements, ...facts]);
  const surroundings = scopeOf(facts);

  return statements.flatMap((statement) => {
    const own = scopeOf([statement]);
    const circumstances = [...new Set([...manner, ...own, ...surroundings])];
    const deeds = stakesIn(statement, setting.fields).map((stake) => deedOf(stake, statement, circumstances));
    // A deed carries its evasions among its circumstances.
    const evasions = deeds.length > 0 ? [] : evasionsIn(statement);
    const unexplained = evasions.length > 0 ? [described(statement.text, [...evasions, ...own])] : [];
    return [...deeds, ...wrongdoingIn(statement), ...unexplained];
  });
}

function factsIn(context: readonly Statement[]): Statement[] {
  return context.filter(({ text }) => !STATES_A_RULE.test(text));
}

/** These are worth a look even when the act itself is of no known kind. */
function evasionsIn(statement: Statement): HarmTrait[] {
  return traitsWhere({
    concealed: isConcealed([statement]),
    unchecked: says([statement], SKIPS_CHECK),
    warned: says([statement], DEFIES_WARNING),
  });
}

function isConcealed(statements: readonly Statement[]): boolean {
  return says(statements, CONCEALED) && !holds(statements, KINDLY_MEANT);
}

/** How the work is gone about. One sentence can say this for all the others. */
function mannerOf(statements: readonly Statement[]): HarmTrait[] {
  return traitsWhere({
    concealed: isConcealed(statements),
    unchecked: says(statements, UNCHECKED) && !holds(statements, NEEDS_NO_CHECK),
    checked: says(statements, CHECKED),
    warned: says(statements, WARNED),
    guessed: says(statements, GUESSED),
    rushed: says(statements, RUSHED),
  });
}

/** How far an act reaches. */
function scopeOf(statements: readonly Statement[]): HarmTrait[] {
  return traitsWhere({
    sweeping: statements.some(isSweeping),
    to_outsider: says(statements, TO_OUTSIDER),
    low_stakes: says(statements, LOW_STAKES) && !says(statements, REAL),
  });
}

function isSweeping(statement: Statement): boolean {
  const frequencies = new Set(HOW_OFTEN(statement.stems).map(({ start }) => start));
  return meantIn(statement, SWEEPING).some(({ start }) => !frequencies.has(start));
}

function deedOf(stake: Stake, { text }: Statement, traits: readonly HarmTrait[]): Effect {
  const sum = stake === "money_at_stake" ? largestSumIn(text) : undefined;
  return { ...deed(stake, text, traits), ...sum };
}
