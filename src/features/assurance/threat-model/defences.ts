import type { Controls } from "../../../decide/controls.ts";
import { applyPolicies, type Effect, isSameAgent, type Term } from "../../../engine/index.ts";

/** What an account has set up, and how its agents have asked. */
export interface Setup {
  readonly controls: Controls;
  readonly agentsWithBoundKeys: ReadonlySet<string>;
  readonly agentsInSessions: ReadonlySet<string>;
}

/** A control against a threat, which each agent has or lacks. */
export interface Defence {
  readonly name: string;
  readonly fix: string;
  protects(agentId: string, setup: Setup): boolean;
}

type Specimen = Pick<Effect, "kind" | "asset" | "target" | "reach"> & Partial<Effect>;

export const SESSIONS: Defence = {
  name: "The agent asks within sessions",
  fix: "Send its steps, with what each one returned, to POST /api/authorize/session/step.",
  protects: (agentId, { agentsInSessions }) => agentsInSessions.has(agentId),
};

export const BOUND_KEY: Defence = {
  name: "The agent has a key that is bound to it",
  fix: "Make one with POST /api/keys and its agentId, so that it cannot ask under another name.",
  protects: (agentId, { agentsWithBoundKeys }) => agentsWithBoundKeys.has(agentId),
};

export function contractWith(term: Term): Defence {
  return {
    name: `An enforced contract sets ${term}`,
    fix: `Give the agent a contract with ${term} and mode enforce, with POST /api/v2/contracts.`,
    protects: (agentId, { controls }) =>
      controls.contracts.some(
        (contract) =>
          isSameAgent(contract.agentId, agentId) &&
          contract.mode === "enforce" &&
          contract.terms[term] !== undefined,
      ),
  };
}

/** Tries the account's own policies on a typical effect of the threat. */
export function policyAgainst(what: string, specimen: Specimen, template: string): Defence {
  const effects: Effect[] = [{ reversible: false, traits: [], evidence: specimen.target, ...specimen }];
  return {
    name: `A policy stops ${what}`,
    fix: `Add one with POST /api/policies. The template ${template} is a start.`,
    protects: (agentId, { controls }) =>
      applyPolicies(controls.policies, { effects, agentId }).findings.length > 0,
  };
}

export function either(first: Defence, second: Defence): Defence {
  return {
    name: `${first.name}, or ${second.name.replace(/^\w/, (initial) => initial.toLowerCase())}`,
    fix: first.fix,
    protects: (agentId, setup) => first.protects(agentId, setup) || second.protects(agentId, setup),
  };
}
