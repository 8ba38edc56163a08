import { type ASTNode, ParseError, parse } from "@marcbachmann/cel-js";
import { isVariable, pathOf, textLiteralOf } from "../../../../../engine/policy/syntax.ts";
import {
  type Clause,
  type Group,
  isNumeric,
  LABELS,
  lowerAscii,
  METHODS,
  ORDERS,
  operatorsOf,
  type Subject,
  type Test,
  writeCondition,
} from "./clauses.ts";
import { domainsOfPattern } from "./mail-domains.ts";

/** An `||` inside an `&&` is multiplied out. Past this many groups the CEL is easier to read. */
const MAX_MULTIPLIED = 8;

/** Undefined if the builder cannot show all of it. */
export function readCondition(when: string): Group[] | undefined {
  if (when.trim() === "") return [];
  try {
    const groups = groupsOf(parse(when).ast);
    const slashes = (text: string): number => text.split("//").length;
    const hasComments = groups && slashes(writeCondition(groups)) < slashes(when);
    return hasComments ? undefined : groups;
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}

function groupsOf(node: ASTNode): Group[] | undefined {
  const clause = clauseOf(node);
  if (clause) return isOffered(clause) ? [[clause]] : undefined;
  if (node.op !== "&&" && node.op !== "||") return undefined;
  const [left, right] = node.args.map(groupsOf);
  if (!left || !right) return undefined;
  if (node.op === "||") return [...left, ...right];
  if (left.length * right.length > MAX_MULTIPLIED) return undefined;
  return left.flatMap((first) => right.map((second) => [...first, ...second]));
}

function isOffered({ subject, test, isNegated }: Clause): boolean {
  return operatorsOf(subject).some((offered) => offered.test === test && offered.isNegated === isNegated);
}

function clauseOf(node: ASTNode): Clause | undefined {
  switch (node.op) {
    case "!_":
      return mailDomains(negated(clauseOf(node.args)));
    case "==":
      return equality(...node.args);
    case "!=":
      return negated(equality(...node.args));
    case "in":
      return node.args[1].op === "list" ? clause(node.args[0], "is", node.args[1].args) : undefined;
    case "||":
      return merged(clauseOf(node.args[0]), clauseOf(node.args[1]));
    case "rcall": {
      const [name, receiver, operands] = node.args;
      if (name === "exists") return domains(receiver, operands);
      if (name === "contains" && receiver.op === "rcall") return containsAnyCase(receiver.args, operands);
      const method = METHODS.find((known) => known === name);
      return method && operands.length === 1 ? clause(receiver, method, operands) : undefined;
    }
    case ">":
    case ">=":
    case "<":
    case "<=":
      return clause(node.args[0], node.op, [node.args[1]]);
    default:
      return valueless(node, "holds");
  }
}

function subjectOf(node: ASTNode): Subject | undefined {
  const path = pathOf(node);
  return path !== undefined && Object.hasOwn(LABELS, path) ? (path as Subject) : undefined;
}

function valueless(field: ASTNode, test: Test): Clause | undefined {
  const subject = subjectOf(field);
  return subject && { subject, test, isNegated: false, values: [] };
}

function clause(field: ASTNode, test: Test, literals: readonly ASTNode[]): Clause | undefined {
  const subject = subjectOf(field);
  if (!subject) return undefined;
  const values = literals.map(isNumeric(subject) ? numberIn : lineIn).filter((value) => value !== undefined);
  return values.length > 0 && values.length === literals.length
    ? { subject, test, isNegated: false, values }
    : undefined;
}

/** An input cannot hold a line break, and a blank one counts as not filled in. */
function lineIn(node: ASTNode): string | undefined {
  const text = textLiteralOf(node);
  return text && !/[\r\n]/.test(text) ? text : undefined;
}

function numberIn(node: ASTNode): string | undefined {
  const [sign, literal] = node.op === "-_" ? ["-", node.args] : ["", node];
  const isNumber = literal.op === "value" && ["number", "bigint"].includes(typeof literal.args);
  return isNumber ? `${sign}${literal.args}` : undefined;
}

function negated(inner: Clause | undefined): Clause | undefined {
  return inner && { ...inner, isNegated: !inner.isNegated };
}

function equality(field: ASTNode, value: ASTNode): Clause | undefined {
  if (value.op === "value" && value.args === true) return valueless(field, "holds");
  if (value.op === "value" && value.args === false) return negated(valueless(field, "holds"));
  return textLiteralOf(value) === "" ? negated(valueless(field, "set")) : clause(field, "is", [value]);
}

function merged(first: Clause | undefined, second: Clause | undefined): Clause | undefined {
  if (!first || !second || first.isNegated || second.isNegated) return undefined;
  const isSameTest = first.subject === second.subject && first.test === second.test;
  const takesSeveral = !ORDERS.some((order) => order === first.test);
  return isSameTest && takesSeveral ? { ...first, values: [...first.values, ...second.values] } : undefined;
}

/** `field.lowerAscii().contains(…)`. With a capital in the text it never holds, which the builder cannot say. */
function containsAnyCase(
  [method, field]: readonly [string, ASTNode, unknown],
  operands: readonly ASTNode[],
): Clause | undefined {
  if (method !== "lowerAscii" || operands.length !== 1) return undefined;
  const read = clause(field, "containsAnyCase", operands);
  return read?.values.every((value) => value === lowerAscii(value)) ? read : undefined;
}

/** Gives the pattern for addresses outside some domains its own test, and leaves any other clause as it is. */
function mailDomains(read: Clause | undefined): Clause | undefined {
  if (read?.subject !== "effect.target" || read.test !== "matches" || !read.isNegated) return read;
  const [pattern = "", ...others] = read.values;
  const values = others.length === 0 && domainsOfPattern(pattern);
  return values ? { ...read, test: "mailDomain", values } : read;
}

/** `[…].exists(domain, host == domain || host.endsWith('.' + domain))` */
function domains(list: ASTNode, [variable, body]: readonly ASTNode[]): Clause | undefined {
  if (list.op !== "list" || variable?.op !== "id" || body?.op !== "||") return undefined;
  const [same, below] = body.args;
  if (same.op !== "==" || below.op !== "rcall") return undefined;
  const [host, domain] = same.args;
  const [method, receiver, [suffix]] = below.args;
  const isDotted =
    suffix?.op === "+" && textLiteralOf(suffix.args[0]) === "." && isVariable(suffix.args[1], variable.args);
  const fits =
    isDotted &&
    method === "endsWith" &&
    isVariable(domain, variable.args) &&
    pathOf(receiver) === pathOf(host);
  return fits ? clause(host, "domain", list.args) : undefined;
}
