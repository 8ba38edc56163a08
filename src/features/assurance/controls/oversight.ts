import { atLeastOne, type Control, doneWithin, type Finding, noneWaiting } from "./control.ts";
import { RECENT_DAYS, TRIAGE_DAYS } from "./facts.ts";

const DRILL_DAYS = 180;

export const OVERSIGHT: readonly Control[] = [
  {
    id: "approvers",
    name: "Approvers have keys of their own",
    weight: 30,
    topic: "approvals",
    fix: "Give each person who answers approvals a key with the role approver (POST /api/keys).",
    check: ({ keys }) =>
      atLeastOne(keys.filter(({ role }) => role === "approver").length, "Keys with the role approver"),
  },
  {
    id: "approvals_answered",
    name: "Approvals are answered in time",
    weight: 60,
    metFrom: 0.9,
    topic: "approvals",
    fix: "Approve or reject each request before it expires (POST /api/authorize/approval/{id}/resolve).",
    check({ approvals: { ended, answered } }): Finding {
      if (ended === 0) {
        return { credit: null, evidence: `No approval was answered or expired in ${RECENT_DAYS} days.` };
      }
      return { credit: answered / ended, evidence: `Answered before they expired: ${answered} of ${ended}.` };
    },
  },
  {
    id: "kill_switch_drill",
    name: "The kill switch has been tried",
    weight: 40,
    topic: "killSwitch",
    fix: `Engage and release the kill switch for one agent every ${DRILL_DAYS} days (PUT /api/v2/kill-switch).`,
    check: ({ lastKillSwitchAt, now }) =>
      doneWithin(DRILL_DAYS, "Kill switch last engaged", lastKillSwitchAt, now),
  },
];

export const RESPONSE: readonly Control[] = [
  {
    id: "alerts",
    name: "Events reach people",
    weight: 40,
    topic: "monitoring",
    requires: "webhooks",
    fix: "Register a webhook or connect Slack (POST /api/v2/webhooks).",
    check({ deliveries: { activeReceivers, deadLetters } }): Finding {
      const finding = atLeastOne(activeReceivers, "Active webhooks and Slack channels");
      if (activeReceivers === 0 || deadLetters === 0) return finding;
      return {
        credit: 0.5,
        evidence: `${finding.evidence} Deliveries that never arrived: ${deadLetters}.`,
        fix: "Repair the receiver, and replay its dead letters (POST /api/v2/webhooks/{id}/replay).",
      };
    },
  },
  {
    id: "objectives",
    name: "Safety objectives are set and kept",
    weight: 30,
    topic: "monitoring",
    fix: "Set an objective, such as a limit on the stop rate (POST /api/v2/sla).",
    check({ objectives: { set, violated } }): Finding {
      if (set === 0) return atLeastOne(set, "Safety objectives");
      return {
        credit: 1 - violated / set,
        evidence: `Objectives that are not violated: ${set - violated} of ${set}.`,
        fix: "Find out why an objective is violated, from the decisions that it names (GET /api/v2/sla).",
      };
    },
  },
  {
    id: "triage",
    name: "Detections are looked at",
    weight: 30,
    topic: "monitoring",
    fix: "Acknowledge, resolve or dismiss each open anomaly, campaign and pattern (PATCH /api/v2/anomalies/{id}).",
    check: ({ overdueDetections }) =>
      noneWaiting(overdueDetections, `Detections open for more than ${TRIAGE_DAYS} days`),
  },
  {
    id: "incidents",
    name: "Incidents are dealt with",
    weight: 40,
    topic: "incidents",
    fix: "Resolve the P0 and P1 incidents, and acknowledge the others (PATCH /api/v2/incidents/{id}).",
    check: ({ response }) =>
      noneWaiting(
        response.pressingIncidents,
        "Incidents unresolved at P0 or P1, or unacknowledged for a day",
      ),
  },
  {
    id: "playbooks",
    name: "The first response is automatic",
    weight: 30,
    topic: "incidents",
    fix: "Turn on a playbook, such as one of the templates (POST /api/v2/playbooks).",
    check: ({ response }) => atLeastOne(response.enabledPlaybooks, "Playbooks that are on"),
  },
];
