import { modeOf } from "../../../decide/mode.ts";
import type { Control, Finding } from "./control.ts";
import type { Facts } from "./facts.ts";
import type { Fix } from "./fix.ts";

const FIX: Fix = {
  advice: "Leave observe mode, in which nothing is stopped, for the account and for each agent.",
  route: "PATCH /api/account",
  view: "observe",
};

/** A control that works by stopping actions earns its credit only for the agents that are not observed. */
export function whereEnforced(control: Control): Control {
  return {
    ...control,
    check(facts): Finding {
      const finding = control.check(facts);
      const { observed, total } = modesOf(facts);
      if (observed === 0 || !finding.credit) return finding;
      const whom = observed === total ? "every active agent" : `${observed} of ${total} active agents`;
      return {
        ...finding,
        credit: finding.credit * (1 - observed / total),
        evidence: `${finding.evidence} Observe mode applies to ${whom}.`,
        fix: FIX,
      };
    },
  };
}

/** Without any active agent, the account's own mode counts. */
function modesOf({ account, agents }: Facts): { observed: number; total: number } {
  const ids = agents.length > 0 ? agents.map(({ agentId }) => agentId ?? undefined) : [undefined];
  return { observed: ids.filter((id) => modeOf(account, id) === "observe").length, total: ids.length };
}
