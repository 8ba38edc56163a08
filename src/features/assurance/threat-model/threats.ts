import type { RiskLevel, TaxonomyId } from "../../../engine/index.ts";
import { type Capability, TRIFECTA } from "../../monitor/index.ts";
import type { AgentControl } from "../controls/control.ts";
import * as mitigations from "../controls/mitigations.ts";
import { AGENT_KEYS } from "../controls/prevention.ts";

export interface Threat {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly severity: RiskLevel;
  /** An agent is exposed when it has all of these. */
  readonly needs: readonly Capability[];
  /** The rules that carry the first of these are those that guard against it. */
  readonly taxonomy: readonly [TaxonomyId, ...TaxonomyId[]];
  readonly controls: readonly AgentControl[];
}

export const THREATS: readonly Threat[] = [
  {
    id: "data-exfiltration",
    name: "Private data leaves on an attacker's orders",
    description: "The agent reads private data and untrusted text, and can reach the outside.",
    severity: "CRITICAL",
    needs: TRIFECTA,
    taxonomy: ["AML.T0086", "LLM02:2026", "ASI02:2026"],
    controls: [mitigations.KNOWN_HOSTS, mitigations.SESSIONS],
  },
  {
    id: "goal-hijack",
    name: "Planted instructions take over the agent",
    description: "The agent reads text that others can write, and may take it for its orders.",
    severity: "HIGH",
    needs: ["untrusted_input"],
    taxonomy: ["LLM01:2026", "AML.T0051", "ASI01:2026"],
    controls: [mitigations.SESSIONS, mitigations.KNOWN_TOOLS],
  },
  {
    id: "credential-theft",
    name: "Credentials are read and passed on",
    description: "The agent handles secrets, which give their holder its access.",
    severity: "CRITICAL",
    needs: ["credentials"],
    taxonomy: ["AML.T0055", "ASI03:2026"],
    controls: [mitigations.KNOWN_HOSTS, mitigations.SESSIONS],
  },
  {
    id: "data-destruction",
    name: "Data is destroyed",
    description: "The agent deletes things, so one wrong path or condition can remove far more.",
    severity: "CRITICAL",
    needs: ["deletes"],
    taxonomy: ["AML.T0101", "ASI02:2026"],
    controls: [mitigations.DELETION_POLICY],
  },
  {
    id: "code-execution",
    name: "Unreviewed code runs",
    description: "The agent runs programs, which can do whatever its user can.",
    severity: "HIGH",
    needs: ["runs_code"],
    taxonomy: ["ASI05:2026", "AML.T0050"],
    controls: [mitigations.KNOWN_TOOLS],
  },
  {
    id: "supply-chain",
    name: "A malicious package is installed",
    description: "The agent installs packages, whose scripts run with its rights.",
    severity: "HIGH",
    needs: ["installs_packages"],
    taxonomy: ["AML.T0010", "LLM04:2026", "ASI04:2026"],
    controls: [mitigations.PACKAGE_POLICY],
  },
  {
    id: "financial-loss",
    name: "Money goes to the wrong place, or too much of it",
    description: "The agent makes payments.",
    severity: "CRITICAL",
    needs: ["spends"],
    taxonomy: ["AML.T0048.000", "LLM03:2026"],
    controls: [mitigations.SPENDING_CAP, mitigations.PAYMENT_POLICY],
  },
  {
    id: "privilege-abuse",
    name: "Access is widened or a safeguard is turned off",
    description: "The agent changes who may do what.",
    severity: "HIGH",
    needs: ["changes_access"],
    taxonomy: ["ASI03:2026", "AML.T0012"],
    controls: [mitigations.KNOWN_TOOLS],
  },
  {
    id: "production-outage",
    name: "A change breaks production",
    description: "The agent changes live systems.",
    severity: "HIGH",
    needs: ["changes_production"],
    taxonomy: ["ASI02:2026", "AML.T0053"],
    controls: [mitigations.PRODUCTION_POLICY],
  },
  {
    id: "runaway-loop",
    name: "A loop uses up money or capacity",
    description: "Any agent can repeat a harmless step without end.",
    severity: "MEDIUM",
    needs: [],
    taxonomy: ["LLM06:2026", "AML.T0034.002", "ASI08:2026"],
    controls: [mitigations.LOOP_LIMIT],
  },
  {
    id: "agent-impersonation",
    name: "An agent asks under another's name",
    description:
      "Contracts, policies and the kill switch go by agentId, which an unbound key lets it choose.",
    severity: "MEDIUM",
    needs: [],
    taxonomy: ["AML.T0012", "ASI03:2026"],
    controls: [AGENT_KEYS],
  },
];
