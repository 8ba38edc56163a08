import { compileCondition, parse } from "./condition.ts";
import type { Policy } from "./policy.ts";
import { ConditionError, nodesOf } from "./syntax.ts";
import { refuseImpossibleValues } from "./values.ts";

export interface ConditionProblem {
  readonly message: string;
  /** Where it starts, counted from 1. */
  readonly line: number;
  readonly column: number;
  /** The offsets in the condition of the part at fault, for an editor to underline. */
  readonly start: number;
  readonly end: number;
}

/** What is wrong with a policy's condition, or undefined if it can be evaluated. */
export function checkPolicy(policy: Pick<Policy, "when" | "decision">): ConditionProblem | undefined {
  return problemOf(policy.when, () => compileCondition(policy));
}

/** Finds a comparison with a value that the field never has. It is no obstacle to evaluating a saved policy. */
export function checkValues(when: string): ConditionProblem | undefined {
  return problemOf(when, () => nodesOf(parse(when).ast).forEach(refuseImpossibleValues));
}

function problemOf(when: string, check: () => unknown): ConditionProblem | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (!(error instanceof ConditionError)) throw error;
    const { message, start, end } = error;
    const before = when.slice(0, start);
    const line = before.split("\n").length;
    const column = start - before.lastIndexOf("\n");
    return { message: message.toWellFormed(), line, column, start, end };
  }
}
