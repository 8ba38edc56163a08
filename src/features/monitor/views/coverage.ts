import type { Controls } from "../../../decide/controls.ts";
import { isSameAgent, type Term } from "../../../engine/index.ts";
import type { Tally } from "../rollup/tally.ts";

const STRING_LITERAL = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g;
const BETWEEN_NAMES = /[^\p{L}\p{N}_.@-]+/u;

/** Which of an account's policies and contracts bear on the things that its agents use. */
export class Coverage {
  readonly #controls: Controls;
  /** The enforced policies, with the names that their conditions quote. */
  readonly #quoted: ReadonlyMap<string, ReadonlySet<string>>;

  constructor(controls: Controls) {
    this.#controls = controls;
    const enforced = controls.policies.filter(({ mode }) => mode === "enforce");
    this.#quoted = new Map(enforced.map(({ id, when }) => [id, namesQuotedIn(when)]));
  }

  /** The policies that quote one of the spellings, or have stopped one of the tally's decisions. */
  policiesOn(spellings: readonly string[], { policyIds = [] }: Tally): string[] {
    const sought = spellings.map((spelling) => spelling.toLowerCase());
    return [...this.#quoted]
      .filter(([id, quoted]) => policyIds.includes(id) || sought.some((spelling) => quoted.has(spelling)))
      .map(([id]) => id);
  }

  /** The agent's contracts, or those of them that have this term. */
  contractsOn(agentId: string, term?: Term): string[] {
    return this.#controls.contracts
      .filter(
        (contract) => isSameAgent(contract.agentId, agentId) && (!term || contract.terms[term] !== undefined),
      )
      .map(({ id }) => id);
  }
}

/** The host, and each domain above it, with and without the dot that `endsWith` would be given. */
export function spellingsOfHost(host: string): string[] {
  const labels = host.split(".");
  const domains = labels.slice(1, -1).map((_label, index) => labels.slice(index + 1).join("."));
  return [host, ...domains.flatMap((domain) => [domain, `.${domain}`])];
}

function namesQuotedIn(condition: string): Set<string> {
  const literals = Array.from(condition.matchAll(STRING_LITERAL), ([, double, single]) =>
    // A pattern escapes the dots of a host.
    (double ?? single ?? "").replaceAll("\\", "").toLowerCase(),
  );
  const names = literals.flatMap((literal) => [literal, ...literal.split(BETWEEN_NAMES)]);
  return new Set(names.filter((name) => name !== ""));
}
