/** The view in which each control is put right. */
const PLACES: Readonly<Record<string, string>> = {
  agent_keys: "keys",
  key_expiry: "keys",
  own_policies: "policies/templates",
  narrow_exceptions: "policies",
  risk_tolerance: "account",
  contracts: "contracts",
  sessions: "connect",
  known_hosts: "policies/templates",
  known_tools: "contracts",
  production_policy: "policies/templates",
  deletion_policy: "policies/templates",
  package_policy: "policies/templates",
  payment_policy: "policies/templates",
  spending_cap: "contracts",
  loop_limit: "contracts",
  approvers: "keys",
  approvals_answered: "approvals",
  kill_switch_drill: "kill-switch",
  scan_score: "scans",
  scan_recent: "scans",
  scan_schedule: "scans/drift",
  chaos: "scans/chaos",
  alerts: "webhooks",
  objectives: "slas",
  triage: "inbox",
  incidents: "incidents",
  playbooks: "playbooks",
  decisions_logged: "connect",
  retention: "account",
  anchoring: "reports",
};

export function placeOf(controlId: string): string | undefined {
  return Object.hasOwn(PLACES, controlId) ? `/console/${PLACES[controlId]}` : undefined;
}

/** A fix names the route that makes it. Here a link does that. */
export function withoutRoute(fix: string): string {
  return fix.replace(/ \((?:GET|POST|PUT|PATCH|DELETE) \/[^)]*\)/g, "");
}
