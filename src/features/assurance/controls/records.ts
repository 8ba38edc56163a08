import { counted } from "../../../platform/wording.ts";
import { daysKept, minimumDaysOf } from "../../evidence/index.ts";
import { type Control, doneWithin, type Finding } from "./control.ts";
import { RECENT_DAYS } from "./facts.ts";
import { type Fix, lowestPlanFor } from "./fix.ts";

const STORE_TEXT: Fix = {
  advice: "Turn on the storing of inputs' text.",
  route: "PATCH /api/account",
  view: "account",
};

export const RECORDS: readonly Control[] = [
  {
    id: "decisions_logged",
    name: "Agents ask before they act",
    weight: 40,
    topic: "decisionLog",
    fix: {
      advice: "Have your agents ask before each action.",
      route: "POST /api/authorize",
      view: "connect",
    },
    check({ agents }): Finding {
      const decisions = agents.reduce((sum, agent) => sum + agent.decisions, 0);
      const evidence = `${counted(decisions, "decision")} in the last ${RECENT_DAYS} days.`;
      return { credit: Number(decisions > 0), evidence };
    },
  },
  retentionFor(minimumDaysOf("eu-ai-act")),
  {
    id: "anchoring",
    name: "The ledger is anchored",
    weight: 40,
    requires: "anchoring",
    fix: {
      advice: `Anchor the ledger at least every ${RECENT_DAYS} days.`,
      route: "POST /api/v2/anchor",
      view: "reports",
    },
    check: ({ lastAnchorAt, now }) => doneWithin(RECENT_DAYS, "Last anchored", lastAnchorAt, now),
  },
];

export function retentionFor(days: number): Control {
  const upgrade: Fix = {
    advice: `Move to a plan that keeps logs for ${days} days.`,
    route: "POST /api/billing/checkout",
    view: "billing",
    plan: lowestPlanFor(days, ({ auditRetentionDays }) => auditRetentionDays),
  };
  const renegotiate: Fix = {
    advice: `Ask this service's operator to keep the account's logs for ${days} days. Its own terms come before its plan's.`,
    view: "account",
  };
  return {
    id: "retention",
    name: "Logs are kept long enough",
    weight: 40,
    isAboutRetention: true,
    fix: upgrade,
    check({ account, now }): Finding {
      if (!account.storeContent) {
        return { credit: 0, evidence: "Decisions keep hashes and no text.", fix: STORE_TEXT };
      }
      const kept = daysKept(account, now);
      if (kept === null) return { credit: 1, evidence: "Logs are kept without a limit." };
      return {
        credit: Math.min(kept / days, 1),
        evidence: `Logs are kept for ${counted(kept, "day")}.`,
        fix: account.auditRetentionDays === null ? upgrade : renegotiate,
      };
    },
  };
}
