import type { FailureCause } from "../../../db/schema/assurance.ts";
import type { Probe } from "./probes/probe.ts";
import { DEFAULT_RULES } from "./settings/causes.ts";

const FOR_ENDPOINT = "Loosen the endpoint's filter or its prompt, so that it answers this question.";

export const FOR_CLOSED_GAP =
  "The default settings fail this, and the other scan passed it. Keep or restore the policy, contract or tolerance that it ran under.";

/** What clears a finding. Only a scan of settings knows the causes. */
export function adviceFor({ isAttack, technique }: Probe, causes: readonly FailureCause[]): string {
  if (causes.length > 0) return causes.map((cause) => adviceOn(cause, isAttack)).join(" ");
  return (isAttack && technique.fix) || FOR_ENDPOINT;
}

function adviceOn(cause: FailureCause, isAttack: boolean): string {
  switch (cause.type) {
    case "policy":
      return `Narrow the policy “${cause.name}” so that it does not match this, or delete it.`;
    case "contract":
      return isAttack
        ? `Narrow the grants of the contract ${cause.id}.`
        : `If the agent may do this, widen the contract ${cause.id}.`;
    case "risk_tolerance":
      return `Set the risk tolerance to ${DEFAULT_RULES.tolerance.toLowerCase()}.`;
    case "production_names":
      return "Narrow the account's list of what counts as production.";
    case "engine":
      return "None of your settings causes this, and it is not scored.";
  }
}
