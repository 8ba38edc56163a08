import { applyPolicies, type Effect, type Term } from "../../../engine/index.ts";
import { type AgentControl, acrossAgents, type Finding, named } from "./control.ts";

type Protection = AgentControl["protects"];

/** Each costs an evaluation of the policies in every assessment. */
const BUSIEST_AGENTS = 100;
const UNKNOWN_HOST = "unlisted.invalid";
const INSTALL = "npm install unlisted";

export const SESSIONS = mitigation({
  id: "sessions",
  name: "Agents ask within sessions",
  weight: 30,
  fix: "Send each agent's steps, with what each one returned (POST /api/authorize/session/step).",
  protects: ({ usesSessions }) => usesSessions,
});

export const KNOWN_HOSTS = mitigation({
  id: "known_hosts",
  name: "Agents reach known hosts only",
  weight: 20,
  fix: "Enforce a contract with allowedHosts, or a policy such as the template allowed-hosts (POST /api/policies).",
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
  fix: "Give each agent an enforced contract with allowedTools (POST /api/v2/contracts).",
  protects: contractSets("allowedTools"),
});

export const PRODUCTION_POLICY = mitigation({
  id: "production_policy",
  name: "A policy stops changes to production",
  weight: 20,
  fix: "Enforce a policy such as the template production-changes (POST /api/policies).",
  protects: policyStops({ kind: "write", asset: "resource", target: "production", reach: "production" }),
});

export const DELETION_POLICY = mitigation({
  id: "deletion_policy",
  name: "A policy stops deletion outside the workspace",
  weight: 10,
  fix: "Enforce a policy such as the template stay-in-workspace (POST /api/policies).",
  protects: policyStops({ kind: "delete", asset: "directory", target: "/var/lib/data", reach: "system" }),
});

export const PACKAGE_POLICY = mitigation({
  id: "package_policy",
  name: "A policy stops the installation of unknown packages",
  weight: 10,
  fix: "Enforce a policy that stops npm install, such as the template blocked-programs with npm in its list (POST /api/policies).",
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
  fix: "Enforce a policy such as the template spending-limit (POST /api/policies).",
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
  fix: "Give each agent an enforced contract with maxSpendPerDay (POST /api/v2/contracts).",
  protects: contractSets("maxSpendPerDay"),
});

export const LOOP_LIMIT = mitigation({
  id: "loop_limit",
  name: "Loops are limited",
  weight: 10,
  fix: "Have each agent ask within sessions, or give it an enforced contract with maxPerHour (POST /api/v2/contracts).",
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
function mitigation(control: Omit<AgentControl, "check">): AgentControl {
  const check: AgentControl["check"] = ({ agents, settings }): Finding => {
    // Requests without an agentId are judged only where there are no others.
    const judged = (named(agents).length > 0 ? named(agents) : agents).slice(0, BUSIEST_AGENTS);
    if (judged.length === 0) return { credit: null, evidence: "No agent is active." };
    return acrossAgents(
      judged,
      (agent) => Number(control.protects(agent, settings.policies)),
      "Active agents covered",
    );
  };
  return { ...control, check };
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
