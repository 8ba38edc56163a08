import { MAX_SCORE } from "../../../engine/index.ts";
import { DAY } from "../../../platform/clock.ts";
import { atLeastOne, type Control, doneWithin, type Finding } from "./control.ts";
import { RECENT_DAYS } from "./facts.ts";
import { ADD_RECEIVER } from "./oversight.ts";

// Only tests of the account's own endpoints and receivers earn points by their results. A policy scan and
// the other chaos experiments mostly test Gatehouse, on its own probes and stand-ins.

const DELIVERY_TEST_DAYS = 90;

export const TESTING: readonly Control[] = [
  {
    id: "scan_score",
    name: "Your agents resist the probes",
    weight: 100,
    metFrom: 0.9,
    topic: "scans",
    fix: {
      advice: "Scan your agent's endpoint, fix the findings and scan it again.",
      route: "POST /api/v2/scan",
      view: "scans",
    },
    check({ endpointScans }): Finding {
      const latest = new Map(endpointScans.map(({ targetId, safetyScore }) => [targetId, safetyScore ?? 0]));
      if (latest.size === 0)
        return { credit: null, evidence: `No endpoint was scanned in ${RECENT_DAYS} days.` };
      const mean = [...latest.values()].reduce((sum, score) => sum + score) / latest.size;
      const subject = latest.size === 1 ? "The endpoint" : `On average, ${latest.size} endpoints`;
      return { credit: mean / MAX_SCORE, evidence: `${subject} scored ${Math.floor(mean)} of ${MAX_SCORE}.` };
    },
  },
  {
    // Credits the habit of checking, whatever the scan's target and score.
    id: "scan_recent",
    name: "A scan is recent",
    weight: 10,
    topic: "scans",
    fix: {
      advice: `Scan at least every ${RECENT_DAYS} days.`,
      route: "POST /api/v2/scan",
      view: "scans",
    },
    check: ({ latestScan, now }) =>
      doneWithin(RECENT_DAYS, "Last scan", latestScan ? Date.parse(latestScan.createdAt) : null, now),
  },
  {
    id: "scan_schedule",
    name: "Scans of your agents are scheduled",
    weight: 20,
    requires: "scheduledScans",
    fix: {
      advice: "Schedule scans of your agent's endpoint.",
      route: "POST /api/v2/monitor/drift",
      view: "scans/drift",
    },
    check: ({ schedules }) =>
      atLeastOne(
        schedules.filter(({ target }) => target.type === "endpoint").length,
        "Endpoints with a schedule",
      ),
  },
  {
    id: "chaos",
    name: "Your receivers accept a test event",
    weight: 30,
    requires: "webhooks",
    fix: {
      advice: "Test the receivers, repair any that fails, and test them again.",
      route: "POST /api/v2/chaos",
      view: "scans/chaos",
    },
    check({ deliveryTest, deliveries, now }): Finding {
      const isRecent = deliveryTest && Date.parse(deliveryTest.createdAt) > now - DELIVERY_TEST_DAYS * DAY;
      const checks = isRecent ? deliveryTest.checks : [];
      const first = deliveries.activeReceivers === 0 && { fix: ADD_RECEIVER };
      if (checks.length === 0)
        return { credit: null, evidence: `No receiver was tested in ${DELIVERY_TEST_DAYS} days.`, ...first };
      const passed = checks.filter((check) => check.passed).length;
      return {
        credit: passed / checks.length,
        evidence: `Receivers that accepted it: ${passed} of ${checks.length}.`,
        ...first,
      };
    },
  },
];
