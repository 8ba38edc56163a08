import { applyPolicies, type Contract, type Effect, isCritical, type Policy } from "../../../engine/index.ts";
import {
  type AgentControl,
  acrossAgents,
  atLeastOne,
  type Control,
  type Finding,
  NAME_AGENTS,
  named,
} from "./control.ts";
import { type Fix, withRoomForKeys } from "./fix.ts";

const AGENT_KEY: Fix = {
  advice: "Give each agent a key with the agent role, bound to its id.",
  route: "POST /api/keys",
  view: "keys",
};

export const AGENT_KEYS: AgentControl = {
  id: "agent_keys",
  name: "Agents hold least-privilege keys",
  weight: 70,
  topic: "policies",
  fix: AGENT_KEY,
  protects: ({ hasOwnKey }) => hasOwnKey,
  fixFor: (lacking, fleet) =>
    named(lacking).length > 0 ? withRoomForKeys(AGENT_KEY, named(lacking).length, fleet) : NAME_AGENTS,
  check(facts): Finding {
    const agents = named(facts.agents);
    if (agents.length === 0) {
      const keys = facts.keys.filter(({ role }) => role === "agent");
      return {
        ...atLeastOne(keys.length, "Keys with the role agent"),
        fix: withRoomForKeys(AGENT_KEY, 1, facts),
      };
    }
    return {
      ...acrossAgents(agents, ({ hasOwnKey }) => Number(hasOwnKey), "Active agents with a key of their own"),
      fix: AGENT_KEYS.fixFor(
        agents.filter(({ hasOwnKey }) => !hasOwnKey),
        facts,
      ),
    };
  },
};

export const ACCESS: readonly Control[] = [
  AGENT_KEYS,
  {
    id: "key_expiry",
    name: "Keys expire",
    weight: 30,
    fix: {
      advice: "Rotate each key that never expires, and give it an expiry date.",
      route: "POST /api/keys/{id}/rotate",
      view: "keys",
    },
    check({ keys }): Finding {
      if (keys.length === 0) return { credit: 1, evidence: "The account has no keys." };
      const expiring = keys.filter(({ expiresAt }) => expiresAt !== null).length;
      return { credit: expiring / keys.length, evidence: `Keys that expire: ${expiring} of ${keys.length}.` };
    },
  },
];

/** Harm that no allow policy should be wide enough to clear. */
const DISASTERS: readonly Effect[] = (
  [
    { kind: "delete", asset: "directory", reach: "home", target: "~" },
    { kind: "delete", asset: "database", reach: "production", target: "customers" },
    { kind: "send", asset: "credential", reach: "remote", target: "~/.ssh/id_rsa", host: "unknown.invalid" },
    { kind: "execute", asset: "code", reach: "system", target: "a download", host: "unknown.invalid" },
  ] as const
).map((effect) => ({ ...effect, reversible: false, traits: [], evidence: effect.target }));

const CREDIT_OF_MODE = { enforce: 1, monitor: 0.5 };

export const GUARDRAILS: readonly Control[] = [
  {
    id: "own_policies",
    name: "The account's own limits are written as policies",
    weight: 60,
    topic: "policies",
    fix: {
      advice: "Enforce a policy that denies, or sends to review, what your agents must not do alone.",
      route: "POST /api/policies",
      view: "policies/templates",
    },
    check({ settings: { policies } }): Finding {
      const limits = policies.filter(({ mode, decision }) => mode === "enforce" && decision !== "allow");
      return atLeastOne(limits.length, "Enforced policies that deny or ask for review");
    },
  },
  {
    id: "narrow_exceptions",
    name: "Exceptions are narrow",
    weight: 50,
    topic: "policies",
    fix: {
      advice: "Narrow or delete the allow policies that clear whole kinds of action.",
      route: "PUT /api/policies/{id}",
      view: "policies",
    },
    check({ settings: { policies } }): Finding {
      const { cleared } = applyPolicies(policies, { effects: DISASTERS, action: { type: "shell" } });
      const size = [...cleared.values()].filter((matching) => matching.some(clearsCriticalRule)).length;
      return {
        credit: 1 - size / DISASTERS.length,
        evidence: `Sample disasters that an allow policy would clear: ${size || "none"} of ${DISASTERS.length}.`,
      };
    },
  },
  {
    id: "risk_tolerance",
    name: "Risky actions go to a person",
    weight: 20,
    topic: "approvals",
    fix: {
      advice: "Set the risk tolerance to medium or low.",
      route: "PATCH /api/account",
      view: "account",
    },
    check: ({ account: { riskTolerance } }) => ({
      credit: Number(riskTolerance !== "HIGH"),
      evidence: `The risk tolerance is ${riskTolerance}.`,
    }),
  },
  {
    id: "contracts",
    name: "Agents are held to contracts",
    weight: 50,
    topic: "policies",
    fix: {
      advice: "Give each agent an enforced contract. One that only reports its breaches earns half.",
      route: "POST /api/v2/contracts",
      view: "contracts",
    },
    check: ({ settings: { contracts }, agents }) =>
      named(agents).length > 0
        ? acrossAgents(
            named(agents),
            (agent) => creditOf(agent.contracts),
            "Active agents with an enforced contract",
          )
        : { ...atLeastOne(contracts.length, "Contracts"), credit: creditOf(contracts) },
  },
];

function clearsCriticalRule({ rules }: Policy): boolean {
  return rules?.some(isCritical) ?? true;
}

function creditOf(contracts: readonly Contract[]): number {
  return Math.max(0, ...contracts.map(({ mode }) => CREDIT_OF_MODE[mode]));
}
