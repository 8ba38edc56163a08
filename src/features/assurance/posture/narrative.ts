import { counted } from "../../../platform/wording.ts";
import { describeTarget } from "../scans/target.ts";
import type { Assessment } from "./assess.ts";
import type { Score } from "./score.ts";

export interface Audience {
  readonly organization?: string | undefined;
  readonly industry?: string | undefined;
}

/** The assessment in one paragraph. */
export function narrativeOf({ facts, score, frameworks }: Assessment, audience: Audience): string {
  const { organization = "This account", industry } = audience;
  const subject = industry === undefined ? organization : `${organization} (${industry})`;
  const met = score.controls.filter(({ status }) => status === "met").length;
  const {
    latestScan: scan,
    response: { pressingIncidents },
  } = facts;
  const [fix] = score.recommendations;
  return [
    `${subject} scores ${score.score} of ${score.maxScore}, which is rated ${score.bandLabel}, ` +
      `and meets ${met} of ${score.controls.length} controls.`,
    scan
      ? `The latest scan, of ${describeTarget(scan.target)}, scored ${scan.safetyScore} of 100.`
      : "No scan has completed, so resistance to attack is unmeasured.",
    ...(scan?.tally?.engineGaps
      ? [
          `That leaves out ${counted(scan.tally.engineGaps, "trial")} that the engine fails under its defaults too.`,
        ]
      : []),
    ...(facts.settingsChanged
      ? ["The settings have changed since they were scanned, so today's are unmeasured."]
      : []),
    ...weakestDomain(score),
    ...frameworks
      .filter(({ chosen }) => chosen)
      .map(({ name, met, clauses }) => `${name}: evidence for ${met} of ${clauses.length} mapped clauses.`),
    ...(pressingIncidents > 0
      ? [`${counted(pressingIncidents, "incident needs", "incidents need")} attention.`]
      : []),
    ...(fix ? [`The next step, worth up to ${counted(fix.gain, "point")}: ${inProse(fix.fix)}`] : []),
  ].join(" ");
}

function weakestDomain({ domains }: Score): string[] {
  const [weakest] = domains
    .filter(({ points, weight }) => points < weight)
    .sort((first, second) => first.points / first.weight - second.points / second.weight);
  if (!weakest) return [];
  return [
    `The weakest area is ${weakest.name.toLowerCase()}, with ${weakest.points} of ${weakest.weight} points.`,
  ];
}

/** Continues a sentence. */
function inProse(fix: string): string {
  return fix.replace(/^\w/, (initial) => initial.toLowerCase());
}
