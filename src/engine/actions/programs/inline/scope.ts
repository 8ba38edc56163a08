import type { SyntaxNode } from "@lezer/common";
import { MARK } from "../../shell/marks.ts";
import { listOf, type Value } from "./values.ts";

/** What is known of an expression. */
export interface Term {
  readonly value: Value;
  /** The dotted name that it stands for. */
  readonly name?: string;
  /** The name of the call that returned it. */
  readonly madeBy?: string;
  readonly closure?: Closure | undefined;
  /** It comes from the script's arguments, so its value is exact and may decide a branch. */
  readonly isGiven?: boolean | undefined;
  /** For a condition that is decided. */
  readonly truth?: boolean | undefined;
  /** For a statement after which the rest of its block does not run. */
  readonly leaves?: boolean;
}

export const UNKNOWN: Term = { value: MARK.unknown };

/** An argument or a property, with its key if it has one. */
export type Entry = readonly [key: string | undefined, term: Term];

/** One of the script's own functions. */
export interface Closure {
  readonly node: SyntaxNode;
  scope: Scope;
  isRunning?: boolean;
  wasFollowed?: boolean;
  /** It may also be called with arguments that the walk has not seen. */
  escapes?: boolean;
  /** It runs only where its name is used. */
  isNamed?: boolean;
  /** It also runs where this class is used. */
  runsWith?: string;
}

/** The variables of a script, or of one call of a function. */
export class Scope {
  readonly terms = new Map<string, Term>();
  returned: Term | undefined;
  readonly #outer: Scope | undefined;

  constructor(outer?: Scope) {
    this.#outer = outer;
  }

  /** The nearest scope that has the variable. */
  holderOf(name: string): Scope | undefined {
    return this.terms.has(name) ? this : this.#outer?.holderOf(name);
  }

  get(name: string): Term | undefined {
    return this.holderOf(name)?.terms.get(name);
  }
}

export function listed(terms: readonly (Term | undefined)[]): Term {
  return { value: listOf(terms.map((term) => (term ?? UNKNOWN).value)) };
}

export function positionalIn(entries: readonly Entry[]): Term[] {
  return entries.filter(([key]) => key === undefined).map(([, term]) => term);
}
