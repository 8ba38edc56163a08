import type { ASTNode } from "@marcbachmann/cel-js";
import { normalizeAgentId } from "../agent-id.ts";
import { isVariable, textLiteralOf } from "./syntax.ts";

/** The ids that a condition compares `agentId` with, as written, by their normal form. */
export function agentsNamedIn(nodes: readonly ASTNode[]): ReadonlyMap<string, readonly string[]> {
  const ids = nodes.flatMap(comparedWithAgentId).flatMap((node) => textLiteralOf(node) ?? []);
  return Map.groupBy(new Set(ids), normalizeAgentId);
}

function comparedWithAgentId(node: ASTNode): readonly ASTNode[] {
  if (node.op !== "==" && node.op !== "!=" && node.op !== "in") return [];
  const [left, right] = node.args;
  if (node.op === "in") return isVariable(left, "agentId") && right.op === "list" ? right.args : [];
  return node.args.some((side) => isVariable(side, "agentId")) ? node.args : [];
}
