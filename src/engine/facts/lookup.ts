import type { Fact, Kind, ValueOf } from "./fact.ts";
import { keyOf, MAX_FACTS, MAX_WANT_LENGTH, type Want } from "./want.ts";

/** The facts that came with one action. It notes those that the readers ask for and do not get. */
export class Lookup {
  readonly #given: ReadonlyMap<string, Fact>;
  readonly #missing = new Map<string, Want<Kind>>();

  constructor(facts: readonly Fact[] = []) {
    this.#given = new Map(facts.map((fact) => [keyOf(fact), fact]));
  }

  /** Undefined if it is unknown, which must never clear anything. `path` is resolved. */
  about<Wanted extends Kind>(kind: Wanted, path: string, name?: string): ValueOf<Wanted> | undefined {
    if (Math.max(path.length, name?.length ?? 0) > MAX_WANT_LENGTH) return undefined;
    const want = name === undefined ? { kind, path } : { kind, path, name };
    const key = keyOf(want);
    const fact = this.#given.get(key);
    if (!fact && this.#given.size + this.#missing.size < MAX_FACTS) this.#missing.set(key, want);
    return fact?.value as ValueOf<Wanted> | undefined;
  }

  get wants(): Want<Kind>[] {
    return [...this.#missing.values()];
  }
}
