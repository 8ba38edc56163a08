import type { StoredFact } from "../db/records.ts";
import {
  binds,
  describeFact,
  type Fact,
  type Input,
  keyOfWant,
  type Masker,
  shorten,
} from "../engine/index.ts";
import { canonicalJson } from "../proof/canonical.ts";
import { sha256Hex } from "../proof/hash.ts";

const MAX_STORED_FACTS = 100;
const MAX_SEEN_LENGTH = 300;

export function factsOf(input: Input): readonly Fact[] {
  return (input.kind === "action" && input.facts) || [];
}

/** The facts that an approval is for, such as a script's text, in an order that does not depend on the caller. */
export function boundFactsOf(input: Input): Fact[] {
  return factsOf(input)
    .filter(binds)
    .sort((first, second) => (keyOfWant(first) < keyOfWant(second) ? -1 : 1));
}

/** Equal for inputs with the same bound facts. Undefined if there are none. */
export function bindingOf(input: Input): string | undefined {
  const facts = boundFactsOf(input);
  return facts.length > 0 ? sha256Hex(canonicalJson(facts)) : undefined;
}

/** What was seen, masked. `withValues` adds all that an approval would be for, since its approver must see it. */
export function storedFacts(input: Input, masker: Masker, withValues: boolean): StoredFact[] | undefined {
  const isShownWhole = (fact: Fact): boolean => withValues && binds(fact);
  const kept = factsOf(input).filter((fact, index) => index < MAX_STORED_FACTS || isShownWhole(fact));
  if (kept.length === 0) return undefined;
  return kept.map((fact) => ({
    kind: fact.kind,
    path: masker.text(fact.path),
    name: fact.name && masker.text(fact.name),
    seen: shorten(masker.text(describeFact(fact)), MAX_SEEN_LENGTH),
    value: isShownWhole(fact) ? masker.json(fact.value) : undefined,
  }));
}
