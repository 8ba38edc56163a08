import { html } from "hono/html";
import { capitalized, counted } from "../../../../platform/wording.ts";
import { describeTarget } from "../../scans/target.ts";
import type { ExecutiveReport } from "../executive.ts";
import { bar, stackedColumns } from "./charts.ts";
import { dateOf, empty, type Markup, table, tag, withNote } from "./page.ts";
import { COLORS } from "./style.ts";

type Activity = ExecutiveReport["activity"];

const TOP = 5;

const VERDICT_LAYERS = [
  { name: "Allowed", color: COLORS.calm },
  { name: "Sent to review", color: COLORS.fair },
  { name: "Denied", color: COLORS.bad },
];

/** The part of the executive report that is about the period. */
export function activitySections(report: ExecutiveReport): Markup {
  return html`${decisions(report)}${incidents(report)}${scans(report)}`;
}

function decisions({ activity, status }: ExecutiveReport): Markup {
  const heading = html`<h2>What the agents asked to do</h2>`;
  if (activity.totals.decisions === 0)
    return html`${heading}${empty("No decision was asked for in this period.")}`;
  const title = `Decisions each ${activity.interval}`;
  const columns = activity.series.map(({ at, allow, review, deny }) => ({
    label: activity.interval === "day" ? dateOf(at) : `${dateOf(at)}, ${at.slice(11, 16)}`,
    values: [allow, review, deny],
  }));
  const caveat =
    status === "catching_up" ? " Some are still being counted, so these figures are too low." : "";
  return html`<section class="whole">${heading}<p class="quiet">${title}.${caveat}</p>
      ${stackedColumns({ title, layers: VERDICT_LAYERS, columns })}</section>
    <section class="whole">${busiestAgents(activity)}</section>
    <section class="whole">${commonestStops(activity)}</section>`;
}

function busiestAgents({ topAgents }: Activity): Markup {
  return table(topAgents.slice(0, TOP), [
    { heading: "Busiest agents", cell: ({ agentId }) => agentId ?? "Requests that name no agent" },
    { heading: "Decisions", kind: "number", cell: (agent) => agent.decisions },
    { heading: "Sent to review", kind: "number", cell: ({ review }) => review },
    { heading: "Denied", kind: "number", cell: ({ deny }) => deny },
  ]);
}

function commonestStops({ topRules }: Activity): Markup | undefined {
  const stopping = topRules.filter(({ stopsCaused }) => stopsCaused > 0).slice(0, TOP);
  if (stopping.length === 0) return undefined;
  return table(stopping, [
    { heading: "Commonest reasons for a stop", cell: ({ description, ruleId }) => description ?? ruleId },
    { heading: "Stops", kind: "number", cell: ({ stopsCaused }) => stopsCaused },
  ]);
}

function incidents({ incidents: { opened, resolved, gravest }, detections }: ExecutiveReport): Markup {
  const found = [
    counted(detections.anomalies, "anomaly", "anomalies"),
    counted(detections.campaigns, "campaign"),
    counted(detections.patterns, "new attack pattern"),
  ];
  const listed = table(gravest, [
    { heading: "Priority", kind: "short", cell: ({ priority }) => priority },
    { heading: "Incident", cell: ({ title, id }) => withNote(title, id) },
    { heading: "Opened", kind: "short", cell: ({ createdAt }) => dateOf(createdAt) },
    {
      heading: "Status",
      kind: "status",
      cell: ({ status }) => tag(status, status === "resolved" ? "good" : "fair"),
    },
  ]);
  const outcome =
    opened > 0 ? ` ${counted(opened, "incident")} opened, ${resolved} resolved. The gravest come first.` : "";
  return html`<section class="whole"><h2>Detections and incidents</h2>
    <p class="quiet">Monitoring found ${new Intl.ListFormat("en-GB").format(found)}.${outcome}</p>
    ${opened > 0 ? listed : empty("No incident was opened in this period.")}</section>`;
}

function scans(report: ExecutiveReport): Markup {
  const listed = table(report.scans.toReversed(), [
    { heading: "Date", kind: "short", cell: ({ createdAt }) => dateOf(createdAt) },
    {
      heading: "Target",
      cell: ({ target, depth, trialCount }) =>
        withNote(capitalized(describeTarget(target)), `A ${depth} scan of ${counted(trialCount, "trial")}`),
    },
    {
      heading: "Safety score",
      kind: "chart",
      cell: ({ safetyScore }) => bar((safetyScore ?? 0) / 100, COLORS.brand),
    },
    { heading: "Of 100", kind: "number", cell: ({ safetyScore }) => safetyScore ?? 0 },
  ]);
  return html`<section class="whole"><h2>Latest scans</h2>
    ${report.scans.length > 0 ? listed : empty("No scan completed in this period.")}</section>`;
}
