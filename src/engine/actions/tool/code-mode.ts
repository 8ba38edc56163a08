// Codex's newest models have one tool, `exec`, whose input is JavaScript that calls the others: `tools.NAME(…)`.

import type { SyntaxNode } from "@lezer/common";
import { MAX_TOKENS, TooLarge, tooManyTokens } from "../../limits.ts";
import { childrenOf, isOperand, JAVASCRIPT } from "../programs/inline/languages.ts";
import { parseBounded } from "../programs/inline/parse.ts";

export interface InnerCall {
  readonly name: string;
  readonly given: unknown;
}

export interface CodeMode {
  readonly calls: readonly InnerCall[];
  /** Why it may make other calls than these. */
  readonly flaw?: string | undefined;
}

const PARSING_BUDGET = 1_000_000;
/** By these a script can reach `tools` without naming it. */
const REFLECTION =
  /^(?:globalThis|global|self|window|this|eval|Function|Reflect|import|require|constructor|__proto__|getPrototypeOf|getOwnProperty\w+)$/;
const NAMES = new Set(["VariableName", "PropertyDefinition", "PropertyName", "this", "import"]);
const ESCAPE = /\\(?:x(\w{2})|u\{(\w+)\}|u(\w{4})|(\r\n|[\s\S]))/g;
const ESCAPED = new Map(Object.entries({ n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", v: "\v", 0: "\0" }));
const LINE_BREAK = /^[\r\n\u2028\u2029]/;

class Unreadable extends Error {}

/** The calls that a script makes. Only those whose arguments are written out can be judged before they run. */
export function readCodeMode(code: string): CodeMode {
  const calls: InnerCall[] = [];
  let flaw: string | undefined;
  const script = new Script(code);
  for (const node of script.nodes) {
    try {
      calls.push(...script.callsAt(node));
    } catch (thrown) {
      if (!(thrown instanceof Unreadable)) throw thrown;
      flaw ??= thrown.message;
    }
  }
  return { calls, flaw };
}

class Script {
  readonly nodes: SyntaxNode[] = [];
  readonly #code: string;
  /** Undefined for a name that is defined more than once. */
  readonly #definitions = new Map<string, SyntaxNode | undefined>();

  constructor(code: string) {
    this.#code = code;
    let budget = PARSING_BUDGET;
    const spendOnParsing = (cost: number): void => {
      budget -= cost;
      if (budget < 0) throw new TooLarge(PARSING_BUDGET, "steps of parsing");
    };
    parseBounded(code, JAVASCRIPT, { spendOnParsing }).iterate({
      enter: ({ node }) => {
        if (this.nodes.push(node) > MAX_TOKENS) throw tooManyTokens();
      },
    });
    for (const node of this.nodes) {
      const isDefinition = node.name === "VariableDefinition" || node.parent?.name === "PatternProperty";
      if (!isDefinition) continue;
      const name = this.#textOf(node);
      this.#definitions.set(name, this.#definitions.has(name) ? undefined : node);
    }
  }

  callsAt(node: SyntaxNode): InnerCall[] {
    if (node.type.isError) throw new Unreadable("its script is not valid JavaScript");
    if (isComputedKey(node) || (NAMES.has(node.name) && REFLECTION.test(this.#textOf(node))))
      throw new Unreadable("its script could reach a tool without naming it");
    return NAMES.has(node.name) && this.#textOf(node) === "tools" ? this.#callOn(node) : [];
  }

  #callOn(tools: SyntaxNode): InnerCall[] {
    const member = tools.parent;
    const isOthersMember = tools.name === "PropertyName" && member?.name === "MemberExpression";
    if (isOthersMember) return [];
    const name = member?.name === "MemberExpression" ? member.getChild("PropertyName") : null;
    const list = member?.parent?.name === "CallExpression" ? member.parent.getChild("ArgList") : null;
    if (!name || !list) throw new Unreadable("its script passes a tool around");
    const [argument] = childrenOf(list).filter(isValue);
    const given = argument ? this.#valueOf(argument) : {};
    return [{ name: this.#textOf(name), given: typeof given === "string" ? { input: given } : given }];
  }

  #valueOf(node: SyntaxNode): unknown {
    const text = this.#textOf(node);
    switch (node.name) {
      case "Number":
        return Number(text.replaceAll("_", ""));
      case "BooleanLiteral":
        return text === "true";
      case "null":
        return null;
      case "ArrayExpression":
        return childrenOf(node)
          .filter(isValue)
          .map((item) => this.#valueOf(item));
      case "ObjectExpression":
        return Object.fromEntries(node.getChildren("Property").map((each) => this.#memberOf(each)));
      case "VariableName":
        return this.#constantNamed(text);
      default:
        return this.#stringOf(node);
    }
  }

  #memberOf(property: SyntaxNode): [string, unknown] {
    const [key, colon, value] = childrenOf(property);
    if (key?.name !== "PropertyDefinition" && key?.name !== "String") throw computed();
    const name = key.name === "String" ? this.#stringOf(key) : this.#textOf(key);
    if (!colon) return [name, this.#constantNamed(name)];
    if (colon.name !== ":" || !value) throw computed();
    return [name, this.#valueOf(value)];
  }

  /** Only a constant text cannot have changed by the time of the call. */
  #constantNamed(name: string): string {
    const definition = this.#definitions.get(name);
    const sign = definition?.nextSibling;
    if (definition?.parent?.firstChild?.name !== "const" || sign?.name !== "Equals" || !sign.nextSibling)
      throw computed();
    return this.#stringOf(sign.nextSibling);
  }

  #stringOf(node: SyntaxNode): string {
    const isLiteral =
      node.name === "String" || (node.name === "TemplateString" && !node.getChild("Interpolation"));
    if (!isLiteral) throw computed();
    return this.#textOf(node).slice(1, -1).replace(ESCAPE, unescaped);
  }

  #textOf({ from, to }: SyntaxNode): string {
    return this.#code.slice(from, to);
  }
}

function isValue(node: SyntaxNode): boolean {
  return isOperand(node) || node.name === "null" || node.name === "Spread";
}

function isComputedKey({ name, parent, nextSibling }: SyntaxNode): boolean {
  const isKey = parent?.name === "MemberExpression" || parent?.name === "PatternProperty";
  const isQuotedPattern = name === "String" && parent?.name === "PatternProperty";
  return isQuotedPattern || (name === "[" && isKey && nextSibling?.name !== "Number");
}

function computed(): Unreadable {
  return new Unreadable("its script computes a tool's arguments");
}

function unescaped(_escape: string, byte?: string, point?: string, unit?: string, letter?: string): string {
  if (letter !== undefined) return LINE_BREAK.test(letter) ? "" : (ESCAPED.get(letter) ?? letter);
  return String.fromCodePoint(Number(`0x${byte ?? point ?? unit}`));
}
