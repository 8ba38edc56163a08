import { counted } from "../../../platform/wording.ts";
import { daysKept, minimumDaysOf } from "../../evidence/index.ts";
import { type Control, doneWithin, type Finding } from "./control.ts";
import { RECENT_DAYS } from "./facts.ts";

export const RECORDS: readonly Control[] = [
  {
    id: "decisions_logged",
    name: "Agents ask before they act",
    weight: 40,
    topic: "decisionLog",
    fix: "Have your agents ask before each action (POST /api/authorize).",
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
    fix: `Anchor the ledger at least every ${RECENT_DAYS} days (POST /api/v2/anchor).`,
    check: ({ lastAnchorAt, now }) => doneWithin(RECENT_DAYS, "Last anchored", lastAnchorAt, now),
  },
];

export function retentionFor(days: number): Control {
  return {
    id: "retention",
    name: "Logs are kept long enough",
    weight: 40,
    isAboutRetention: true,
    fix: `Move to a plan or contract that keeps logs for ${days} days. Until then, archive your exports.`,
    check({ account, now }): Finding {
      if (!account.storeContent) {
        const fix = "Turn storeContent on (PATCH /api/account).";
        return { credit: 0, evidence: "Decisions keep hashes and no text.", fix };
      }
      const kept = daysKept(account, now);
      if (kept === null) return { credit: 1, evidence: "Logs are kept without a limit." };
      return {
        credit: Math.min(kept / days, 1),
        evidence: `Logs are kept for ${counted(kept, "day")}.`,
      };
    },
  };
}
