// Comparisons that compile and can never hold. A deny policy with one would protect nothing, and not say so.
import type { ASTNode } from "@marcbachmann/cel-js";
import { usualTypeOf } from "../input.ts";
import { ConditionError, guessAt, isComparison, pathOf, textLiteralOf } from "./syntax.ts";
import { celText, fieldNamed } from "./vocabulary.ts";

const PART_TESTS = ["contains", "startsWith", "endsWith"];
const NUMBER = /^\d+(?:\.\d+)?$/;

export function refuseImpossibleValues(node: ASTNode): void {
  if (node.op === "==" || node.op === "!=") {
    check(node.args[0], node.args[1], adviseOnWhole);
    check(node.args[1], node.args[0], adviseOnWhole);
  } else if (isComparison(node)) {
    check(node.args[0], node.args[1], adviseOnOrder);
  } else if (node.op === "in" && node.args[1].op === "list") {
    for (const item of node.args[1].args) check(node.args[0], item, adviseOnWhole);
  } else if (node.op === "rcall" && PART_TESTS.includes(node.args[0])) {
    for (const part of node.args[2]) check(node.args[1], part, adviseOnPart);
  }
}

function check(
  subject: ASTNode,
  literal: ASTNode,
  advise: (name: string, text: string) => string | undefined,
): void {
  const [name, text] = [pathOf(subject), textLiteralOf(literal)];
  const advice = name !== undefined && text !== undefined && advise(name, text);
  if (advice) throw new ConditionError(advice, literal);
}

function adviseOnWhole(name: string, text: string): string | undefined {
  const values = fieldNamed(name)?.values;
  if (values && !values.includes(text)) {
    return `${name} is never ${celText(text)}. It is one of: ${values.join(", ")}${guessAt(text, values)}`;
  }
  const usualType = name === "action.type" ? usualTypeOf({ type: text }) : undefined;
  if (usualType && usualType !== text) return `${name} is never ${celText(text)}. Write '${usualType}'`;
  return adviseOnPart(name, text);
}

function adviseOnPart(name: string, text: string): string | undefined {
  if (name === "effect.host" && text.startsWith("*.")) {
    return `* is no wildcard here. Write ${name}.endsWith(${celText(text.slice(1).toLowerCase())})`;
  }
  if (name === "effect.host" && text.includes("/")) {
    return `${name} has no scheme or path. Write ${celText(URL.parse(text)?.hostname || "example.com")}`;
  }
  const letters = fieldNamed(name)?.letters;
  const cased = letters === "lower" ? text.toLowerCase() : text.toUpperCase();
  return letters && cased !== text ? `${name} is in ${letters} case. Write ${celText(cased)}` : undefined;
}

function adviseOnOrder(name: string, text: string): string | undefined {
  if (!NUMBER.test(text)) return undefined;
  return `In quotes it is compared as text, so '9' is above '10'. Write double(${name}), and ${text} without quotes`;
}
