import { Environment } from "@marcbachmann/cel-js";
import { ACTION_FIELDS, ActionVariable, EFFECT_FIELDS, EffectVariable } from "./variables.ts";
import { LIMITS } from "./vocabulary.ts";

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "%": (left, right) => left % right,
};

/** CEL with the variables of a policy, and with amounts that mix with whole numbers. */
export function createLanguage(): Environment {
  const limits = { maxAstNodes: LIMITS.nodes, maxDepth: LIMITS.depth };
  const language = new Environment({ limits, homogeneousAggregateLiterals: false })
    .registerType("Effect", { ctor: EffectVariable, fields: EFFECT_FIELDS })
    .registerType("Action", { ctor: ActionVariable, fields: ACTION_FIELDS })
    .registerVariable("effect", "Effect")
    .registerVariable("action", "Action")
    .registerVariable("agentId", "string")
    .registerVariable("customerId", "string")
    .registerOperator("double == int", (left: number, right: bigint) => left === Number(right))
    .registerOperator("double in list<int>", isListed)
    .registerOperator("dyn<double> in list<int>", isListed);

  for (const [operator, compute] of Object.entries(ARITHMETIC)) {
    const mixed = (left: number | bigint, right: number | bigint): number =>
      compute(Number(left), Number(right));
    language.registerOperator(`double ${operator} int: double`, mixed);
    language.registerOperator(`int ${operator} double: double`, mixed);
  }
  return language;
}

function isListed(value: number, list: readonly unknown[]): boolean {
  return list.some((item) => (typeof item === "bigint" ? Number(item) : item) === value);
}
