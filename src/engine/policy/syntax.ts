import type { ASTNode } from "@marcbachmann/cel-js";
import { closest, distance } from "fastest-levenshtein";

const MAX_TYPOS = 2;
const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="] as const;

type Comparison = Extract<ASTNode, { op: (typeof COMPARISONS)[number] }>;

export type Call = Extract<ASTNode, { op: "call" | "rcall" }>;

/** Why a condition is refused, and the offsets in it of the part at fault. */
export class ConditionError extends Error {
  readonly start: number;
  readonly end: number;

  constructor(message: string, place: { readonly start: number; readonly end: number }) {
    super(message);
    this.start = place.start;
    this.end = place.end;
  }
}

/** The end of a message about a wrong name: the right one, if it looks like a slip for that. */
export function guessAt(wrong: string, known: readonly string[]): string {
  const nearest = closest(wrong.toLowerCase(), known);
  return distance(wrong.toLowerCase(), nearest.toLowerCase()) <= MAX_TYPOS
    ? `. The nearest is ${nearest}`
    : "";
}

/** Every node of a condition as it was written, parents first. */
export function nodesOf(root: ASTNode): ASTNode[] {
  const nodes = [root];
  for (const node of nodes) nodes.push(...childrenOf(node));
  return nodes;
}

function childrenOf(node: ASTNode): readonly ASTNode[] {
  switch (node.op) {
    case "value":
    case "id":
      return [];
    case ".":
    case ".?":
      return [node.args[0]];
    case "!_":
    case "-_":
      return [node.args];
    case "call":
      return node.args[1];
    case "rcall":
      return [node.args[1], ...node.args[2]];
    case "map":
      return node.args.flat();
    default:
      return node.args;
  }
}

export function isCall(node: ASTNode): node is Call {
  return node.op === "call" || node.op === "rcall";
}

export function isComparison(node: ASTNode): node is Comparison {
  return COMPARISONS.some((op) => op === node.op);
}

/** Of a name such as `effect.kind`. */
export function pathOf(node: ASTNode | undefined): string | undefined {
  if (node?.op !== ".") return node?.op === "id" ? node.args : undefined;
  const owner = pathOf(node.args[0]);
  return owner && `${owner}.${node.args[1]}`;
}

export function isVariable(node: ASTNode, name: string): boolean {
  return node.op === "id" && node.args === name;
}

export function textLiteralOf(node: ASTNode | undefined): string | undefined {
  return node?.op === "value" && typeof node.args === "string" ? node.args : undefined;
}
