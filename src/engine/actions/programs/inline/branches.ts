import type { SyntaxNode } from "@lezer/common";
import { anyOf, type Truth } from "../../shell/conditions.ts";
import { truthOf, truthOfOperation } from "./arguments.ts";
import { childrenOf, isOperand } from "./languages.ts";
import { type Term, UNKNOWN } from "./scope.ts";

const LEAVES = /^(?:return|raise|throw|(?:sys\.|process\.|Deno\.)?exit|parser\.error)\b/;

interface Reader {
  evaluate(node: SyntaxNode | undefined): Term;
  text(node: SyntaxNode): string;
}

/** Follows an `if` into each branch that the script's arguments do not rule out. */
export function followIf(children: readonly SyntaxNode[], reader: Reader): Term {
  let isTaken: Truth = false;
  let holds: Truth = true;
  for (const [index, node] of children.entries()) {
    if (!isOperand(node)) holds = true;
    else if (/^(?:el)?if$/.test(children[index - 1]?.name ?? "")) holds = truthOf(reader.evaluate(node));
    else if (holds !== false) {
      const { leaves } = reader.evaluate(node);
      const isCertain = holds === true && isTaken === false;
      if (holds) return { ...UNKNOWN, leaves: isCertain && (leaves || endsByLeaving(node, reader)) };
      isTaken = undefined;
    }
  }
  return UNKNOWN;
}

/** Follows a `switch` from each case that its subject may be. */
export function followSwitch(children: readonly SyntaxNode[], reader: Reader): Term {
  const [head, body] = children.filter(isOperand);
  const subject = reader.evaluate(head);
  let isTaken: Truth = false;
  let runs = false;
  for (const node of body ? childrenOf(body).filter(isOperand) : []) {
    if (node.name.endsWith("Label")) {
      const [label] = childrenOf(node).filter(isOperand);
      const fits = label && truthOfOperation("===", [subject, reader.evaluate(label)]);
      runs ||= fits !== false && isTaken !== true;
      isTaken = anyOf([isTaken, fits]);
    } else if (runs) {
      reader.evaluate(node);
      runs = !/^(?:break|return)\b/.test(reader.text(lastStatementOf(node)));
    }
  }
  return UNKNOWN;
}

function lastStatementOf(node: SyntaxNode): SyntaxNode {
  return /^(?:Body|Block)$/.test(node.name) ? (childrenOf(node).findLast(isOperand) ?? node) : node;
}

function endsByLeaving(branch: SyntaxNode, reader: Reader): boolean {
  return LEAVES.test(reader.text(lastStatementOf(branch)));
}
