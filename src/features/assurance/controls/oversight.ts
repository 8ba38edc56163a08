import { atLeastOne, type Control, doneWithin, type Finding, noneWaiting } from "./control.ts";
import { RECENT_DAYS, TRIAGE_DAYS } from "./facts.ts";
import { type Fix, withRoomForKeys } from "./fix.ts";

const DRILL_DAYS = 180;

const APPROVER_KEY: Fix = {
  advice: "Give each person who answers approvals a key with the approver role.",
  route: "POST /api/keys",
  view: "keys",
};

const TRY_APPROVAL: Fix = {
  advice:
    "First have an agent ask for something that needs a person, such as a forced push, and answer the request.",
  route: "POST /api/authorize",
  view: "connect",
};

export const ADD_RECEIVER: Fix = {
  advice: "Register a webhook or connect Slack.",
  route: "POST /api/v2/webhooks",
  view: "webhooks",
};

export const OVERSIGHT: readonly Control[] = [
  {
    id: "approvers",
    name: "Approvers have keys of their own",
    weight: 30,
    topic: "approvals",
    fix: APPROVER_KEY,
    check: (facts) => ({
      ...atLeastOne(
        facts.keys.filter(({ role }) => role === "approver").length,
        "Keys with the role approver",
      ),
      fix: withRoomForKeys(APPROVER_KEY, 1, facts),
    }),
  },
  {
    id: "approvals_answered",
    name: "Approvals are answered in time",
    weight: 60,
    metFrom: 0.9,
    topic: "approvals",
    fix: {
      advice: `Approve or reject each request before it expires. One that has expired counts for ${RECENT_DAYS} days.`,
      route: "POST /api/authorize/approval/{id}/resolve",
      view: "approvals",
    },
    check({ approvals: { ended, answered } }): Finding {
      if (ended === 0) {
        return {
          credit: null,
          evidence: `No approval was answered or expired in ${RECENT_DAYS} days.`,
          fix: TRY_APPROVAL,
        };
      }
      return { credit: answered / ended, evidence: `Answered before they expired: ${answered} of ${ended}.` };
    },
  },
  {
    id: "kill_switch_drill",
    name: "The kill switch has been tried",
    weight: 40,
    topic: "killSwitch",
    fix: {
      advice: `Engage and release the kill switch for one agent every ${DRILL_DAYS} days.`,
      route: "PUT /api/v2/kill-switch",
      view: "kill-switch",
    },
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
    fix: ADD_RECEIVER,
    check({ deliveries: { activeReceivers, deadLetters } }): Finding {
      const finding = atLeastOne(activeReceivers, "Active webhooks and Slack channels");
      if (activeReceivers === 0 || deadLetters === 0) return finding;
      return {
        credit: 0.5,
        evidence: `${finding.evidence} Deliveries that never arrived: ${deadLetters}.`,
        fix: {
          advice: "Repair the receiver, and replay the deliveries that never arrived.",
          route: "POST /api/v2/webhooks/{id}/replay",
          view: "webhooks/dead-letters",
        },
      };
    },
  },
  {
    id: "objectives",
    name: "Safety objectives are set and kept",
    weight: 30,
    topic: "monitoring",
    fix: {
      advice: "Set a safety objective (SLA), such as a limit on the stop rate.",
      route: "POST /api/v2/sla",
      view: "slas",
    },
    check({ objectives: { set, violated } }): Finding {
      if (set === 0) return atLeastOne(set, "Safety objectives");
      return {
        credit: 1 - violated / set,
        evidence: `Objectives that are not violated: ${set - violated} of ${set}.`,
        fix: {
          advice:
            "Remove the cause of each violated objective, which its decisions show, or give it a limit that can be kept.",
          route: "PATCH /api/v2/sla/{id}",
          view: "slas",
        },
      };
    },
  },
  {
    id: "triage",
    name: "Detections are looked at",
    weight: 30,
    topic: "monitoring",
    fix: {
      advice: "Acknowledge, resolve or dismiss each open anomaly, campaign and pattern.",
      route: "PATCH /api/v2/anomalies/{id}",
      view: "inbox",
    },
    check: ({ overdueDetections }) =>
      noneWaiting(overdueDetections, `Detections open for more than ${TRIAGE_DAYS} days`),
  },
  {
    id: "incidents",
    name: "Incidents are dealt with",
    weight: 40,
    topic: "incidents",
    fix: {
      advice: "Resolve the P0 and P1 incidents, and acknowledge the others.",
      route: "PATCH /api/v2/incidents/{id}",
      view: "incidents",
    },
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
    fix: {
      advice: "Turn on a playbook, such as one of the templates.",
      route: "POST /api/v2/playbooks",
      view: "playbooks",
    },
    check: ({ response }) => atLeastOne(response.enabledPlaybooks, "Playbooks that are on"),
  },
];
