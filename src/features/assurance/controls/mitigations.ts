import { applyPolicies, type Effect, type Term } from "../../../engine/index.ts";
import { type AgentControl, acrossAgents, type Finding, NAME_AGENTS, named } from "./control.ts";
import type { Agent } from "./facts.ts";
import type { Fix } from "./fix.ts";

type Protection = AgentControl["protects"];

/** Each costs an evaluation of the policies in every assessment. */
const BUSIEST_AGENTS = 100;
const UNKNOWN_HOST = "unlisted.invalid";
const INSTALL = "npm install unlisted";

const CONNECT_AGENT: Fix = {
  advice: "First connect an agent, and have it ask under an id of its own. This is judged on active agents.",
  route: "POST /api/authorize",
  view: "connect",
};

export const SESSIONS = mitigation({
  id: "sessions",
  name: "Agents ask within sessions",
  weight: 30,
  fix: {
    advice: "Connect each agent by a hook, or have it send its steps, with what each returned, in a session.",
    route: "POST /api/authorize/session/step",
    view: "connect",
  },
  protects: ({ usesSessions }) => usesSessions,
});

export const KNOWN_HOSTS = mitigation({
  id: "known_hosts",
  name: "Agents reach known hosts only",
  weight: 20,
  fix: {
    advice:
      "Enforce the policy template “Only known hosts” with your own hosts, or list them in each agent's contract.",
    route: "POST /api/policies",
    view: "policies/templates",
  },
  protects: either(
    contractSets("allowedHosts"),
    policyStops({
      kind: "send",
      asset: "endpoint",
      target: UNKNOWN_HOST,
      host: UNKNOWN_HOST,
      reach: "remote",
    }),
  ),
});

export const KNOWN_TOOLS = mitigation({
  id: "known_tools",
  name: "Agents use listed tools only",
  weight: 20,
  fix: {
    advice: "Give each agent an enforced contract that lists its tools.",
    route: "POST /api/v2/contracts",
    view: "contracts",
  },
  protects: contractSets("allowedTools"),
});

export const PRODUCTION_POLICY = mitigation({
  id: "production_policy",
  name: "A policy stops changes to production",
  weight: 20,
  fix: {
    advice: "Enforce the policy template “Changes to production need a person”, or a policy like it.",
    route: "POST /api/policies",
    view: "policies/templates",
  },
  protects: policyStops({ kind: "write", asset: "resource", target: "production", reach: "production" }),
});

export const DELETION_POLICY = mitigation({
  id: "deletion_policy",
  name: "A policy stops deletion outside the workspace",
  weight: 10,
  fix: {
    advice: "Enforce the policy template “Files outside the workspace are not changed”, or a policy like it.",
    route: "POST /api/policies",
    view: "policies/templates",
  },
  protects: policyStops({ kind: "delete", asset: "directory", target: "/var/lib/data", reach: "system" }),
});

export const PACKAGE_POLICY = mitigation({
  id: "package_policy",
  name: "A policy stops the installation of unknown packages",
  weight: 10,
  fix: {
    advice: "Enforce the policy template “New packages need a person”, or a policy like it.",
    route: "POST /api/policies",
    view: "policies/templates",
  },
  protects: policyStops({
    kind: "execute",
    asset: "process",
    target: INSTALL,
    command: INSTALL,
    program: "npm",
    reach: "workspace",
  }),
});

export const PAYMENT_POLICY = mitigation({
  id: "payment_policy",
  name: "A policy stops large payments",
  weight: 10,
  fix: {
    advice: "Enforce the policy template “Large payments need a person”, or a policy like it.",
    route: "POST /api/policies",
    view: "policies/templates",
  },
  protects: policyStops({
    kind: "spend",
    asset: "money",
    target: UNKNOWN_HOST,
    reach: "remote",
    amount: 1_000_000,
    currency: "USD",
  }),
});

export const SPENDING_CAP = mitigation({
  id: "spending_cap",
  name: "Daily spending is capped",
  weight: 10,
  fix: {
    advice: "Give each agent an enforced contract that limits its spending a day.",
    route: "POST /api/v2/contracts",
    view: "contracts",
  },
  protects: contractSets("maxSpendPerDay"),
});

export const LOOP_LIMIT = mitigation({
  id: "loop_limit",
  name: "Loops are limited",
  weight: 10,
  fix: {
    advice:
      "Give each agent an enforced contract that limits its actions an hour, or have it ask within sessions.",
    route: "POST /api/v2/contracts",
    view: "contracts",
  },
  protects: either(contractSets("maxPerHour"), SESSIONS.protects),
});

export const MITIGATIONS: readonly AgentControl[] = [
  SESSIONS,
  KNOWN_HOSTS,
  KNOWN_TOOLS,
  PRODUCTION_POLICY,
  DELETION_POLICY,
  PACKAGE_POLICY,
  PAYMENT_POLICY,
  SPENDING_CAP,
  LOOP_LIMIT,
];

/** Scores a control by the share of active agents that it protects. */
function mitigation(control: Omit<AgentControl, "check" | "fixFor">): AgentControl {
  const fixFor = (lacking: readonly Agent[]): Fix =>
    control.fix.view === "contracts" && named(lacking).length === 0 ? NAME_AGENTS : control.fix;
  const check: AgentControl["check"] = ({ agents, settings }): Finding => {
    // Requests without an agentId are judged only where there are no others.
    const judged = (named(agents).length > 0 ? named(agents) : agents).slice(0, BUSIEST_AGENTS);
    if (judged.length === 0) return { credit: null, evidence: "No agent is active.", fix: CONNECT_AGENT };
    const creditOf = (agent: Agent): number => Number(control.protects(agent, settings.policies));
    return { ...acrossAgents(judged, creditOf, "Active agents covered"), fix: fixFor(judged) };
  };
  return { ...control, check, fixFor };
}

function contractSets(term: Term): Protection {
  return ({ contracts }) =>
    contracts.some(({ mode, terms }) => mode === "enforce" && terms[term] !== undefined);
}

/** Tries the account's own policies on a typical effect of a threat. */
function policyStops(
  sample: Pick<Effect, "kind" | "asset" | "target" | "reach"> & Partial<Effect>,
): Protection {
  const effects: Effect[] = [{ reversible: false, traits: [], evidence: sample.target, ...sample }];
  return ({ agentId }, policies) =>
    applyPolicies(policies, { effects, agentId: agentId ?? undefined }).findings.length > 0;
}

function either(first: Protection, second: Protection): Protection {
  return (agent, policies) => first(agent, policies) || second(agent, policies);
}
