import { MAX_SCORE } from "../../../../engine/index.ts";
import { DAY } from "../../../../platform/clock.ts";
import { counted } from "../../../../platform/wording.ts";
import { minimumDaysOf } from "../../../evidence/index.ts";
import type { ScanSummary } from "../../scans/index.ts";
import { RECENT_DAYS } from "../facts.ts";
import { atLeastOne, type Control, doneWithin, type Finding } from "./control.ts";

const CHAOS_DAYS = 90;
const RUN_A_SCAN = "Run a scan (POST /api/v2/scan).";

export const TESTING: readonly Control[] = [
  {
    id: "scan_score",
    name: "The defences stop the probes",
    weight: 200,
    metFrom: 0.9,
    topic: "scans",
    fix: "Apply the fixes in the latest scan's findings, and scan again (POST /api/v2/scan).",
    check({ scans, settingsChanged }): Finding {
      const scores = latestOfEachTarget(scans).map(({ safetyScore }) => safetyScore ?? 0);
      if (scores.length === 0) return { credit: null, evidence: "No scan has completed.", fix: RUN_A_SCAN };
      const mean = scores.reduce((sum, score) => sum + score) / scores.length;
      const subject = scores.length === 1 ? "The latest scan" : `On average, ${scores.length} targets`;
      const caveat = settingsChanged ? " The settings have changed since they were scanned." : "";
      const evidence = `${subject} scored ${Math.floor(mean)} of ${MAX_SCORE}.${caveat}`;
      return { credit: mean / MAX_SCORE, evidence };
    },
  },
  {
    id: "scan_recent",
    name: "A scan is recent",
    weight: 40,
    topic: "scans",
    fix: `Scan at least every ${RECENT_DAYS} days (POST /api/v2/scan).`,
    check({ scans, now }): Finding {
      const latest = scans.at(-1);
      return doneWithin(RECENT_DAYS, "Last scan", latest ? Date.parse(latest.createdAt) : null, now);
    },
  },
  {
    id: "scan_schedule",
    name: "Scans are scheduled",
    weight: 20,
    requires: "scheduledScans",
    fix: "Schedule scans (POST /api/v2/monitor/drift).",
    check: ({ schedules }) => atLeastOne(schedules, "Scan schedules"),
  },
  {
    id: "chaos",
    name: "Failures are rehearsed",
    weight: 40,
    topic: "scans",
    fix: "Run the chaos experiments, mend what fails and run that again (POST /api/v2/chaos).",
    check({ experiments, now }): Finding {
      const run = experiments.filter(
        ({ passed, createdAt }) => passed !== null && Date.parse(createdAt) > now - CHAOS_DAYS * DAY,
      );
      if (run.length === 0)
        return { credit: null, evidence: `No chaos experiment was run in ${CHAOS_DAYS} days.` };
      const passed = run.filter((experiment) => experiment.passed).length;
      return {
        credit: passed / run.length,
        evidence: `Experiments that passed: ${passed} of ${run.length}.`,
      };
    },
  },
];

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
    check({ account, daysKept }): Finding {
      if (!account.storeContent) {
        const fix = "Turn storeContent on (PATCH /api/account).";
        return { credit: 0, evidence: "Decisions keep hashes and no text.", fix };
      }
      if (daysKept === null) return { credit: 1, evidence: "Logs are kept without a limit." };
      return {
        credit: Math.min(daysKept / days, 1),
        evidence: `Logs are kept for ${counted(daysKept, "day")}.`,
      };
    },
  };
}

/** A target that has gone unscanned while others were scanned is taken to be retired. */
function latestOfEachTarget(scans: readonly ScanSummary[]): ScanSummary[] {
  const newest = Math.max(...scans.map(({ createdAt }) => Date.parse(createdAt)));
  const current = scans.filter(({ createdAt }) => Date.parse(createdAt) > newest - RECENT_DAYS * DAY);
  return [...new Map(current.map((scan) => [scan.targetId, scan])).values()];
}
