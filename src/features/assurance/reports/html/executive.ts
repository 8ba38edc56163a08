import { html } from "hono/html";
import { PLANS } from "../../../../plans/catalog.ts";
import { bandOf } from "../../posture/score.ts";
import type { ExecutiveReport } from "../executive.ts";
import { activitySections } from "./activity.ts";
import { bar, gauge, line } from "./charts.ts";
import { dateOf, empty, type Markup, page, type Tone, table, tag, tiles, withNote } from "./page.ts";
import { COLORS } from "./style.ts";

type Posture = ExecutiveReport["posture"];

const NEXT_STEPS = 4;

const STATUSES: Readonly<Record<Posture["controls"][number]["status"], [string, Tone]>> = {
  met: ["met", "good"],
  partial: ["partly met", "fair"],
  unmet: ["not met", "bad"],
  no_evidence: ["no evidence", "plain"],
};

export function executivePage(report: ExecutiveReport): Promise<Response> {
  const { period, posture, activity, incidents, generatedAt } = report;
  const { score, maxScore, bandLabel } = posture;
  const subtitle = `Activity from ${dateOf(period.from)} to ${dateOf(period.to)}. Controls as of ${dateOf(generatedAt)}.`;
  const figures = {
    "Decisions made": activity.totals.decisions,
    "Sent to review": activity.totals.review,
    Denied: activity.totals.deny,
    "Incidents opened": incidents.opened,
  };
  return page(
    { ...report, title: "AI agent security report", subtitle },
    html`<div class="lead">
        ${gauge({ value: score, max: maxScore, color: bandOf(score).color, caption: bandLabel })}
        <p>${report.summary}</p>
      </div>
      ${tiles(figures)}${domains(report)}${nextSteps(posture)}${trend(posture)}${activitySections(report)}
      <h2>Frameworks</h2>
      ${report.frameworks.length > 0 ? report.frameworks.map(framework) : empty("No framework has been chosen.")}
      ${controls(posture)}`,
  );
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
