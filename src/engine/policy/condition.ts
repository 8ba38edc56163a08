import {
  TypeError as CelTypeError,
  type Environment,
  EvaluationError,
  ParseError,
  type ParseResult,
} from "@marcbachmann/cel-js";
import { normalizeAgentId } from "../agent-id.ts";
import { agentsNamedIn } from "./agents.ts";
import { type Budget, OverBudget } from "./budget.ts";
import { explainSyntax } from "./habits.ts";
import { createLanguage } from "./language.ts";
import { meterLanguage, meterNode, runMetered } from "./meter.ts";
import { explainTypes } from "./mismatches.ts";
import { refuseMistakes } from "./mistakes.ts";
import { compilePatterns } from "./patterns.ts";
import type { Policy } from "./policy.ts";
import { ConditionError, isVariable, nodesOf } from "./syntax.ts";
import { UnreadableField, type Variables } from "./variables.ts";
import { LIMITS } from "./vocabulary.ts";

const MAX_CAUSE_LENGTH = 200;

export interface Condition {
  /** When it does not, one evaluation answers for every effect. */
  readonly readsEffect: boolean;
  /** Its syntax nodes and its regular expressions' instructions. */
  readonly size: number;
  /** Throws when it cannot tell. */
  holds(variables: Variables, budget: Budget): boolean;
}

let language: Environment | undefined;

/** Throws a `ConditionError` for a condition that may not be saved. */
export function compileCondition({ when, decision }: Pick<Policy, "when" | "decision">): Condition {
  const program = parse(when);
  const nodes = nodesOf(program.ast);
  const action = nodes.find((node) => isVariable(node, "action"));
  if (action && decision === "allow") {
    const message = "An allow policy may not read action, as it would clear every effect of it. Use effect";
    throw new ConditionError(message, action);
  }
  nodes.forEach(refuseMistakes);
  checkTypes(program, when);
  const patterns = compilePatterns(nodes);
  for (const node of nodes) meterNode(node, patterns.get(node));
  // Only a stop extends to the other spellings of an id. An allow clears the one that it names.
  const agents = agentsNamedIn(decision === "allow" ? [] : nodes);

  return {
    readsEffect: nodes.some((node) => isVariable(node, "effect")),
    size: [...patterns.values()].reduce((size, pattern) => size + pattern.programSize(), nodes.length),
    holds(variables, budget): boolean {
      if (run(program, variables, budget)) return true;
      if (agents.size === 0) return false;
      budget.spendOn(variables.agentId);
      const spellings = agents.get(normalizeAgentId(variables.agentId)) ?? [];
      return spellings.some(
        (agentId) => agentId !== variables.agentId && run(program, { ...variables, agentId }, budget),
      );
    },
  };
}

function run(program: ParseResult, variables: Variables, budget: Budget): boolean {
  const result = runMetered(program, variables, budget);
  if (typeof result !== "boolean") throw new UnreadableField("its result is not true or false");
  return result;
}

export function parse(when: string): ParseResult {
  if (when.length > LIMITS.length) {
    const excess = { start: LIMITS.length, end: when.length };
    throw new ConditionError(`A condition may have ${LIMITS.length} characters`, excess);
  }
  if (!language) {
    language = createLanguage();
    meterLanguage(language);
  }
  try {
    return language.parse(when);
  } catch (error) {
    throw error instanceof ParseError ? explainSyntax(when, error) : located(error, when);
  }
}

function checkTypes(program: ParseResult, when: string): void {
  const { valid, type, error } = program.check();
  if (!valid) {
    const fault = located(error, when);
    throw explainTypes(nodesOf(program.ast), { code: error?.code, start: fault.start }) ?? fault;
  }
  if (type === "bool") return;
  const advice = type === "dyn" ? "Compare it with true" : `This one gives a ${type}`;
  throw new ConditionError(`A condition must be true or false. ${advice}`, program.ast);
}

function located(error: unknown, when: string): ConditionError {
  const whole = { start: 0, end: when.length };
  if (!(error instanceof CelTypeError)) return new ConditionError("This cannot be read as CEL", whole);
  return new ConditionError(error.summary, error.range ?? whole);
}

/** Completes the sentence "It could not be evaluated: …". The text may quote the input. */
export function causeOf(error: unknown): string {
  if (error instanceof EvaluationError) {
    // Cutting a long one short could leave half a secret, which masking would miss.
    return error.summary.length > MAX_CAUSE_LENGTH ? error.code.replaceAll("_", " ") : error.summary;
  }
  if (error instanceof OverBudget || error instanceof UnreadableField || error instanceof ConditionError) {
    return error.message;
  }
  return error instanceof Error ? error.name : "an unknown error";
}
