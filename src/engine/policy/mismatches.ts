// CEL reports a type error as "no such overload". These say what to write instead.
import type { ASTNode } from "@marcbachmann/cel-js";
import { closest } from "fastest-levenshtein";
import { ConditionError, isComparison, pathOf, textLiteralOf } from "./syntax.ts";
import { celText, FIELDS, FUNCTIONS, fieldNamed } from "./vocabulary.ts";

/** For a condition that has failed its type check at `fault`. */
export function explainTypes(
  nodes: readonly ASTNode[],
  fault: { readonly code: string | undefined; readonly start: number },
): ConditionError | undefined {
  if (fault.code !== "unknown_variable") return nodes.map(mismatchIn).find((found) => found !== undefined);
  // Parents come first, so this is the whole of a dotted name.
  const whole = nodes.find((node) => node.start === fault.start && pathOf(node) !== undefined);
  if (!whole) return undefined;
  return new ConditionError(adviseOnName(pathOf(whole) ?? "", isValueIn(nodes, whole)), whole);
}

function isValueIn(nodes: readonly ASTNode[], name: ASTNode): boolean {
  return nodes.some(
    (node) =>
      (isComparison(node) && node.args[1] === name) || (node.op === "list" && node.args.includes(name)),
  );
}

function adviseOnName(name: string, isValue: boolean): string {
  const bare = name.toLowerCase().replaceAll(/[_.]/g, "");
  if (bare === "true" || bare === "false") return `Write ${bare} in lower case`;
  if (isValue) return `Put text in quotes: ${celText(name)}`;
  const names = Object.keys(FIELDS);
  const member = names.find((known) => known.toLowerCase().endsWith(`.${bare}`));
  return `There is no field ${name}. The nearest is ${member ?? closest(name, names)}`;
}

function mismatchIn(node: ASTNode): ConditionError | undefined {
  if (isComparison(node)) {
    const [left, right] = node.args;
    if (isComparison(left)) return new ConditionError("Write two comparisons, joined with &&", node);
    return mismatchOf(left, right) ?? mismatchOf(right, left);
  }
  if (node.op === "in") return mismatchInList(node, ...node.args);
  if (node.op === "&&" || node.op === "||")
    return node.args.map(incompleteTest).find((found) => found !== undefined);
  if (node.op === "!_" && isText(node.args)) {
    return new ConditionError(`Put the whole test in brackets: !(${pathOf(node.args)} == 'text')`, node);
  }
  if (node.op === "." && isText(node.args[0])) {
    const advice = `Text has no field ${node.args[1]}. Call a function, as in ${pathOf(node.args[0])}.size()`;
    return new ConditionError(advice, node);
  }
  if (node.op === "call" && node.args[1].length === 2 && FUNCTIONS.includes(node.args[0])) {
    const [name, [subject, operand]] = node.args;
    const text = celText(textLiteralOf(operand) ?? "text");
    return new ConditionError(`Write ${pathOf(subject) ?? "effect.target"}.${name}(${text})`, node);
  }
  return undefined;
}

function isText(node: ASTNode): boolean {
  return fieldNamed(pathOf(node))?.type === "string";
}

function mismatchOf(subject: ASTNode, value: ASTNode): ConditionError | undefined {
  const name = pathOf(subject);
  const type = fieldNamed(name)?.type;
  const text = textLiteralOf(value);
  const refusal = (message: string): ConditionError => new ConditionError(message, value);
  if (type && value.op === "list") return refusal(`To test for one of several, write ${name} in […]`);
  if (value.op !== "value") return undefined;

  if (type === "string" && value.args === null)
    return refusal(`${name} is empty when it does not apply. Write ''`);
  if (type === "string" && text === undefined)
    return refusal(`${name} is text. Write '${value.args}' in quotes`);
  if (type === "bool" && typeof value.args !== "boolean")
    return refusal(`${name} is true or false. Write ${name} or !${name}`);
  if ((type === "double" || type === "int") && text !== undefined) {
    const number = /\d+(?:\.\d+)?/.exec(text.replaceAll(",", ""))?.[0] ?? "a number";
    return refusal(`${name} is a number. Write ${number} without quotes`);
  }
  return undefined;
}

function mismatchInList(node: ASTNode, item: ASTNode, list: ASTNode): ConditionError | undefined {
  if (list.op === "list")
    return list.args.map((value) => mismatchOf(item, value)).find((found) => found !== undefined);
  const [sought, only] = [textLiteralOf(item), textLiteralOf(list)];
  if (sought !== undefined && isText(list)) {
    return new ConditionError(`Write ${pathOf(list)}.contains(${celText(sought)})`, node);
  }
  return only === undefined
    ? undefined
    : new ConditionError(`Write a list in square brackets: [${celText(only)}]`, list);
}

function incompleteTest(side: ASTNode): ConditionError | undefined {
  if (isText(side))
    return new ConditionError(`This is no test. To see that it is set, write ${pathOf(side)} != ''`, side);
  if (textLiteralOf(side) === undefined) return undefined;
  return new ConditionError(
    "This is no test. For one of several values, write effect.kind in ['write', 'delete']",
    side,
  );
}
