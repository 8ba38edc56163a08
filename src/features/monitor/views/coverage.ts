import type { Controls } from "../../../decide/controls.ts";
import { isSameAgent, TERMS, type Term } from "../../../engine/index.ts";
import type { Tally } from "../rollup/tally.ts";

const STRING_LITERAL = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g;
/** `agentId != 'a'`, `'a' != agentId` and `!(agentId in […])` name an agent only to spare it. */
const EXEMPTION =
  /agentId\s*!=\s*(?:"[^"]*"|'[^']*')|(?:"[^"]*"|'[^']*')\s*!=\s*agentId|!\s*\(\s*agentId\s+in\s*\[[^\]]*\]\s*\)/g;
const BETWEEN_NAMES = /[^\p{L}\p{N}_.@-]+/u;

/** Which of an account's policies and contracts restrict the things that its agents use. */
export class Coverage {
  readonly #controls: Controls;
  /** The enforced policies that can stop something, with the names that their conditions quote. */
  readonly #quoted: ReadonlyMap<string, ReadonlySet<string>>;

  constructor(controls: Controls) {
    this.#controls = controls;
    const enforced = controls.policies.filter(
      ({ mode, decision }) => mode === "enforce" && decision !== "allow",
    );
    this.#quoted = new Map(
      enforced.map(({ id, when }) => [id, namesQuotedIn(when.replaceAll(EXEMPTION, ""))]),
    );
  }

  /** The policies that quote one of the spellings, or have stopped one of the tally's decisions. */
  policiesOn(spellings: readonly string[], { policyIds = [] }: Tally): string[] {
    const sought = spellings.map((spelling) => spelling.toLowerCase());
    return [...this.#quoted]
      .filter(([id, quoted]) => policyIds.includes(id) || sought.some((spelling) => quoted.has(spelling)))
      .map(([id]) => id);
  }

  /** The agent's contracts that have this term, or any term. One with grants alone restricts nothing. */
  contractsOn(agentId: string, term?: Term): string[] {
    const wanted = term ? [term] : TERMS;
    return this.#controls.contracts
      .filter(
        (contract) =>
          isSameAgent(contract.agentId, agentId) && wanted.some((each) => contract.terms[each] !== undefined),
      )
      .map(({ id }) => id);
  }

  /** A contract that only reports its breaches restricts nothing, as a shadow policy does not. */
  enforcesAny(contractIds: readonly string[]): boolean {
    return this.#controls.contracts.some(({ id, mode }) => mode === "enforce" && contractIds.includes(id));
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
