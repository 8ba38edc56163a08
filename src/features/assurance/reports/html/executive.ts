import { html } from "hono/html";
import { PLANS } from "../../../../plans/catalog.ts";
import { capitalized, counted } from "../../../../platform/wording.ts";
import { isPolicyId } from "../../../monitor/index.ts";
import { bandOf } from "../../posture/score.ts";
import { describeTarget } from "../../scans/target.ts";
import type { ExecutiveReport } from "../executive.ts";
import { bar, gauge, line, stackedColumns } from "./charts.ts";
import {
  type Column,
  dateOf,
  empty,
  type Markup,
  page,
  type Tone,
  table,
  tag,
  tiles,
  withNote,
} from "./page.ts";
import { COLORS } from "./style.ts";

type Posture = ExecutiveReport["posture"];
type Activity = ExecutiveReport["activity"];

const NEXT_STEPS = 4;
const TOP = 5;

const VERDICT_LAYERS = [
  { name: "Allowed", color: COLORS.calm },
  { name: "Sent to review", color: COLORS.fair },
  { name: "Denied", color: COLORS.bad },
];
const OBSERVED = "Observed only";
const OBSERVED_LAYER = { name: OBSERVED, color: COLORS.observed };

const STATUSES: Readonly<Record<Posture["controls"][number]["status"], [string, Tone]>> = {
  met: ["met", "good"],
  partial: ["partly met", "fair"],
  unmet: ["not met", "bad"],
  no_evidence: ["no evidence", "plain"],
};

export function executivePage(report: ExecutiveReport): Promise<Response> {
  const { period, posture, activity, generatedAt } = report;
  const { score, maxScore, bandLabel } = posture;
  const subtitle = `Activity from ${dateOf(period.from)} to ${dateOf(period.to)}. Controls as of ${dateOf(generatedAt)}.`;
  const figures = {
    "Decisions made": activity.totals.decisions,
    "Sent to review": activity.totals.review,
    Denied: activity.totals.deny,
    "Incidents opened": report.incidents.opened,
  };
  return page(
    { ...report, title: "AI agent security report", subtitle },
    html`<div class="lead">
        ${gauge({ value: score, max: maxScore, color: bandOf(score).color, caption: bandLabel })}
        <p>${report.summary}</p>
      </div>
      ${tiles(figures)}${observed(activity)}${domains(report)}${nextSteps(posture)}${trend(posture)}
      ${decisions(report)}${incidents(report)}${scans(report)}
      <h2>Frameworks</h2>
      ${report.frameworks.length > 0 ? report.frameworks.map(framework) : empty("No framework has been chosen.")}
      ${controls(posture)}`,
  );
}

function observed({ totals: { observedStops } }: Activity): Markup | undefined {
  if (!observedStops) return undefined;
  return html`<p>${tag(OBSERVED, "fair")} In observe mode, ${counted(observedStops, "request")} that would have been sent to
    review or denied went ahead, since that mode records a stop and does not enforce it.</p>`;
}

function domains({ maturity }: ExecutiveReport): Markup {
  return html`<section class="whole"><h2>Where the points come from</h2>
    ${table(maturity.domains, [
      { heading: "Area", cell: ({ name }) => name },
      { heading: "Maturity (1 to 5)", cell: ({ level, label }) => `${level} · ${label}` },
      {
        heading: "Share earned",
        kind: "chart",
        cell: ({ points, weight }) => bar(points / weight, COLORS.brand),
      },
      { heading: "Points", kind: "number", cell: ({ points, weight }) => `${points} of ${weight}` },
    ])}</section>`;
}

function nextSteps({ recommendations }: Posture): Markup {
  const steps = table(recommendations.slice(0, NEXT_STEPS), [
    {
      heading: "Control",
      cell: ({ name, fix, requiredPlan }) =>
        withNote(name, requiredPlan ? `${fix} Needs the ${PLANS[requiredPlan].name} plan.` : fix),
    },
    { heading: "Gains up to", kind: "number", cell: ({ gain }) => `+${gain}` },
  ]);
  return html`<section class="whole"><h2>What to do next</h2>
    ${recommendations.length > 0 ? steps : empty("Every control has all its points.")}</section>`;
}

function trend({ history, maxScore }: Posture): Markup | undefined {
  if (history.length < 2) return undefined;
  const points = history.map(({ date, score }) => ({
    at: Date.parse(date),
    label: dateOf(date),
    value: score,
  }));
  const title = "The score over time";
  return html`<section class="whole"><h2>${title}</h2>${line({ title, max: maxScore, color: COLORS.brand, points })}</section>`;
}

function decisions({ activity, status }: ExecutiveReport): Markup {
  const heading = html`<h2>What the agents asked to do</h2>`;
  if (activity.totals.decisions === 0)
    return html`${heading}${empty("No decision was asked for in this period.")}`;
  const title = `Decisions each ${activity.interval}`;
  const columns = activity.series.map(({ at, allow, review, deny, observedStops = 0 }) => ({
    label: activity.interval === "day" ? dateOf(at) : `${dateOf(at)}, ${at.slice(11, 16)}`,
    values: [allow - observedStops, review, deny, observedStops],
  }));
  const layers = activity.totals.observedStops ? [...VERDICT_LAYERS, OBSERVED_LAYER] : VERDICT_LAYERS;
  const caveat =
    status === "catching_up" ? " Some are still being counted, so these figures are too low." : "";
  return html`<section class="whole">${heading}<p class="quiet">${title}.${caveat}</p>
      ${stackedColumns({ title, layers, columns })}</section>
    <section class="whole">${busiestAgents(activity)}</section>
    <section class="whole">${commonestStops(activity)}</section>`;
}

function busiestAgents({ topAgents, totals }: Activity): Markup {
  const observedStops: Column<Activity["topAgents"][number]> = {
    heading: OBSERVED,
    kind: "number",
    cell: (agent) => agent.observedStops ?? 0,
  };
  return table(topAgents.slice(0, TOP), [
    { heading: "Busiest agents", cell: ({ agentId }) => agentId ?? "Requests that name no agent" },
    { heading: "Decisions", kind: "number", cell: (agent) => agent.decisions },
    { heading: "Sent to review", kind: "number", cell: ({ review }) => review },
    { heading: "Denied", kind: "number", cell: ({ deny }) => deny },
    ...(totals.observedStops ? [observedStops] : []),
  ]);
}

/** The kill switch, contracts and people's answers have no description, but their ids are made of plain words. */
function reasonOf({ description, ruleId }: Activity["topRules"][number]): string {
  if (description) return description;
  return isPolicyId(ruleId) ? "A policy that has been deleted" : capitalized(ruleId.replace(/[._]/g, " "));
}

function commonestStops({ topRules, totals }: Activity): Markup | undefined {
  const stopping = topRules.filter(({ stopsCaused }) => stopsCaused > 0).slice(0, TOP);
  if (stopping.length === 0) return undefined;
  return table(stopping, [
    { heading: "Commonest reasons for a stop", cell: reasonOf },
    {
      heading: totals.observedStops ? "Stops, observed ones too" : "Stops",
      kind: "number",
      cell: ({ stopsCaused }) => stopsCaused,
    },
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
    { heading: "Incident", cell: ({ title }) => title },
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

function framework(chosen: ExecutiveReport["frameworks"][number]): Markup {
  const { name, scope, dates, met, clauses } = chosen;
  const deadlines = dates.map(({ date, applies }) => ` ${applies}: from ${dateOf(date)}.`);
  return html`<h3>${name}: evidence for ${met} of ${clauses.length} mapped clauses</h3>
    <p class="quiet">${scope}${deadlines}</p>
    ${table(clauses, [
      { heading: "Clause", kind: "short", cell: ({ id }) => id },
      {
        heading: "In short, with its evidence or its gaps",
        cell: ({ title, evidence, gaps }) => withNote(title, (gaps.length > 0 ? gaps : evidence).join(" ")),
      },
      {
        heading: "Evidence",
        kind: "number",
        cell: ({ status }) => (status === "met" ? tag("in place", "good") : tag("falls short", "bad")),
      },
    ])}`;
}

function controls(posture: Posture): Markup {
  const ofDomain = ({ id, name }: Posture["domains"][number]): Markup =>
    html`<section class="whole">${table(
      posture.controls.filter(({ domain }) => domain === id),
      [
        { heading: name, cell: (control) => withNote(control.name, control.evidence) },
        { heading: "Points", kind: "number", cell: ({ points, weight }) => `${points} of ${weight}` },
        { heading: "Status", kind: "status", cell: ({ status }) => tag(...STATUSES[status]) },
      ],
    )}</section>`;
  return html`<h2>Every control and its evidence</h2>${posture.domains.map(ofDomain)}`;
}
