import type { ASTNode } from "@marcbachmann/cel-js";
import { RE2JS, RE2JSException } from "re2js";
import { ConditionError, textLiteralOf } from "./syntax.ts";
import { LIMITS } from "./vocabulary.ts";

/** RE2 expands these character by character, which takes long or keeps large tables. */
const UNICODE_CLASS = /\\p/i;
const IGNORES_CASE = /\(\?[msU]*i/;
const RANGE_PAST_ASCII = /-(?:\\x\{|\\?[^\p{ASCII}])/u;

/** The regular expression of each `matches` call, compiled for RE2, which never backtracks. */
export function compilePatterns(nodes: readonly ASTNode[]): Map<ASTNode, RE2JS> {
  const patterns = new Map<ASTNode, RE2JS>();
  let instructions = 0;
  for (const node of nodes) {
    if (node.op !== "rcall" || node.args[0] !== "matches") continue;
    const literal = node.args[2][0] ?? node;
    const pattern = compilePattern(literal);
    instructions += pattern.programSize();
    if (instructions > LIMITS.patternInstructions) {
      const message = `The regular expressions compile to more than ${LIMITS.patternInstructions} instructions`;
      throw new ConditionError(message, literal);
    }
    patterns.set(node, pattern);
  }
  return patterns;
}

function compilePattern(literal: ASTNode): RE2JS {
  const source = textLiteralOf(literal);
  if (source === undefined) {
    throw new ConditionError("matches takes a regular expression that is written out in quotes", literal);
  }
  if (source.length > LIMITS.patternLength) {
    throw new ConditionError(`A regular expression may have ${LIMITS.patternLength} characters`, literal);
  }
  const syntax = source.replaceAll("\\\\", "__");
  if (UNICODE_CLASS.test(syntax)) {
    throw new ConditionError("Unicode classes are not available. List the characters or a range", literal);
  }
  if (IGNORES_CASE.test(syntax) && RANGE_PAST_ASCII.test(syntax)) {
    throw new ConditionError("With (?i), a range must stay within ASCII. List both cases instead", literal);
  }
  if (/^[*+?]/.test(source)) {
    throw new ConditionError("A regular expression cannot begin with a repeat. Any text is .*", literal);
  }
  try {
    // The empty group rules out the one-pass matcher, whose tables can take megabytes.
    return RE2JS.compile(`()${source}`);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw new ConditionError(
      `This is not an RE2 regular expression (${error.message.replace("`()", "`")})`,
      literal,
    );
  }
}
