import type { SyntaxNode } from "@lezer/common";
import { MARK } from "../../shell/marks.ts";
import { childrenOf, isAssignmentSign, isOperand, isSpread, splitAtCommas } from "./languages.ts";
import { type Entry, listed, positionalIn, Scope, type Term, UNKNOWN } from "./scope.ts";

interface Reader {
  evaluate(node: SyntaxNode | undefined): Term;
  text(node: SyntaxNode): string;
  name(node: SyntaxNode): string;
  property(owner: Term, key: string): Term;
}

/** What a script's names stand for, as its assignments, patterns and parameters bind them. */
export class Bindings {
  /** Of the function that is being followed. */
  scope: Scope = new Scope();
  /** Methods as `.name`, and the members that the script assigns to. */
  readonly members: Map<string, Term> = new Map();
  readonly #reader: Reader;

  constructor(reader: Reader) {
    this.#reader = reader;
  }

  /** Binds one name, or unpacks the term among several. */
  bindAll(nodes: SyntaxNode[], term: Term, reassigns = false): void {
    const unpacks = splitAtCommas(nodes).length > 1 || (term.isGiven && nodes[0]?.name === "[");
    let index = 0;
    for (const node of nodes) {
      if (node.name === ",") index++;
      if (!isOperand(node)) continue;
      const item = typeof term.value === "string" ? term.value : [...term.value.values()][index];
      const isGiven = term.isGiven && !nodes.some(isSpread);
      this.bind(node, unpacks ? { value: item ?? MARK.unknown, isGiven } : term, reassigns);
    }
  }

  bind(target: SyntaxNode, term: Term, reassigns = false): void {
    if (/^Variable(?:Name|Definition)$/.test(target.name)) {
      const name = this.#reader.name(target);
      const holder = reassigns ? this.scope.holderOf(name) : undefined;
      const scope = holder ?? this.scope;
      // A variable that is assigned twice may hold either value, so it decides no branch.
      scope.terms.set(name, scope.terms.has(name) ? { ...term, isGiven: false, truth: undefined } : term);
      if (term.closure) term.closure.isNamed ??= true;
    } else if (target.name === "ObjectPattern") this.#destructure(target, term);
    else if (/^(?:ArrayPattern|TupleExpression)$/.test(target.name)) this.bindAll(childrenOf(target), term);
    else {
      const { name = "" } = this.#reader.evaluate(target);
      if (/^(?:self|this)\.\w+$/.test(name)) this.members.set(name, term);
    }
  }

  #destructure(pattern: SyntaxNode, term: Term): void {
    for (const [key, ...rest] of pattern.getChildren("PatternProperty").map(childrenOf)) {
      const local = rest[0]?.name === ":" ? rest[1] : key;
      if (rest.some(isAssignmentSign)) this.#reader.evaluate(rest.at(-1));
      if (key && local) this.bind(local, this.#reader.property(term, this.#reader.text(key)));
    }
  }

  bindParameters(list: SyntaxNode[], entries: readonly Entry[]): void {
    const positional = positionalIn(entries);
    for (const group of splitAtCommas(list)) {
      const [target, ...rest] = group.filter(isOperand);
      if (!target || /^(?:self|cls)$/.test(this.#reader.text(target))) continue;
      const last = rest.map((node) => this.#reader.evaluate(node)).at(-1);
      const fallback = group.some(isAssignmentSign) ? last : undefined;
      const named = entries.find(([key]) => key === this.#reader.text(target))?.[1];
      const takesRest = positional.length > 0 && group.some(isSpread);
      const given = takesRest ? listed(positional.splice(0)) : (named ?? positional.shift());
      this.bind(target, given ?? fallback ?? UNKNOWN);
    }
  }
}
