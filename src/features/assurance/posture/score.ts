import * as z from "zod";
import { ENTITLEMENTS, isEntitled } from "../../../plans/entitlements.ts";
import { isoTime } from "../../../platform/clock.ts";
import { PLAN_IDS } from "../../../platform/plan-ids.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import { FRAMEWORK_IDS, FRAMEWORKS } from "../../evidence/index.ts";
import { type Control, supports } from "../controls/control.ts";
import type { Facts } from "../controls/facts.ts";
import { fixFields, nullableFixFields, presentFix } from "../controls/fix.ts";
import { DOMAINS } from "../controls/table.ts";

export const MAX_POSTURE_SCORE = 1000;

/** From the lowest. */
const BANDS = [
  { from: 0, label: "Weak", color: "#b42318" },
  { from: 300, label: "Basic", color: "#b54708" },
  { from: 500, label: "Fair", color: "#8a6d00" },
  { from: 700, label: "Good", color: "#4d7c0f" },
  { from: 850, label: "Strong", color: "#067647" },
] as const;

export function bandOf(score: number): (typeof BANDS)[number] {
  return BANDS.findLast(({ from }) => score >= from) ?? BANDS[0];
}

const controlSchema = z.object({
  id: z.string(),
  name: z.string(),
  domain: z.string(),
  status: z.enum(["met", "partial", "unmet", "no_evidence"]),
  points: count,
  weight: count.describe("The most that it can give."),
  evidence: z.string(),
  ...nullableFixFields,
  requiredPlan: z.enum(PLAN_IDS).nullable().describe("Set where the account's plan does not allow the fix."),
  clauses: z.array(z.object({ frameworkId: z.enum(FRAMEWORK_IDS), clauseId: z.string() })),
  decisionIds: z.array(z.string()).describe("Of agents that fall short."),
});

export const recommendationSchema = z.object({
  controlId: z.string(),
  name: z.string(),
  ...fixFields,
  gain: count.describe("The points that the control lacks."),
  requiredPlan: controlSchema.shape.requiredPlan,
});

export const scoreSchema = z.object({
  score: z.int().min(0).max(MAX_POSTURE_SCORE).describe("The sum of the controls' points."),
  maxScore: count,
  bandLabel: z.enum(BANDS.map(({ label }) => label)),
  assessedAt: timestamp,
  domains: z.array(z.object({ id: z.string(), name: z.string(), points: count, weight: count })),
  controls: z.array(controlSchema),
  recommendations: z.array(recommendationSchema).describe("Those that the plan allows first, by their gain."),
});

export const scoreWithHistorySchema = scoreSchema.extend({
  history: z
    .array(z.object({ date: z.iso.date(), score: z.int() }))
    .describe("The last score of each UTC day, oldest first."),
});

export type Score = z.output<typeof scoreSchema>;
export type ControlResult = z.output<typeof controlSchema>;
export type Recommendation = z.output<typeof recommendationSchema>;

export function scoreOf(facts: Facts): Score {
  const domains = DOMAINS.map(({ id, name, controls }) => ({
    id,
    name,
    results: controls.map((control) => ({ ...resultOf(control, facts), domain: id })),
  }));
  const controls = domains.flatMap(({ results }) => results);
  const score = totalOf(controls, "points");
  return {
    score,
    maxScore: MAX_POSTURE_SCORE,
    bandLabel: bandOf(score).label,
    assessedAt: isoTime(facts.now),
    domains: domains.map(({ id, name, results }) => ({
      id,
      name,
      points: totalOf(results, "points"),
      weight: totalOf(results, "weight"),
    })),
    controls,
    recommendations: recommendationsFor(controls),
  };
}

export function recommendationsFor(controls: readonly ControlResult[]): Recommendation[] {
  const isLocked = ({ requiredPlan }: Recommendation): number => Number(requiredPlan !== null);
  return controls
    .flatMap(({ id, name, fix, fixRoute, fixPath, weight, points, requiredPlan }) =>
      fix === null || fixPath === null
        ? []
        : [{ controlId: id, name, fix, fixRoute, fixPath, gain: weight - points, requiredPlan }],
    )
    .sort((first, second) => isLocked(first) - isLocked(second) || second.gain - first.gain);
}

export function resultOf(control: Control, facts: Facts): Omit<ControlResult, "domain"> {
  const { id, name, weight, requires, metFrom = 1 } = control;
  const { credit, evidence, fix = control.fix, decisionIds = [] } = control.check(facts);
  // All the points go only to a control that lacks nothing.
  const points = credit === 1 ? weight : Math.min(Math.round(weight * (credit ?? 0)), weight - 1);
  const isLocked = requires !== undefined && !isEntitled(facts.account, requires);
  const plan = isLocked ? ENTITLEMENTS[requires].lowestPlan : fix.plan;
  return {
    id,
    name,
    status: statusOf(credit, metFrom),
    points,
    weight,
    evidence,
    ...presentFix(points < weight ? fix : undefined),
    requiredPlan: points < weight ? (plan ?? null) : null,
    clauses: clausesOf(control),
    decisionIds: [...decisionIds],
  };
}

function clausesOf(control: Control): ControlResult["clauses"] {
  return FRAMEWORK_IDS.flatMap((frameworkId) =>
    FRAMEWORKS[frameworkId].clauses
      .filter((clause) => supports(control, clause))
      .map((clause) => ({ frameworkId, clauseId: clause.id })),
  );
}

function statusOf(credit: number | null, metFrom: number): ControlResult["status"] {
  if (credit === null) return "no_evidence";
  if (credit >= metFrom) return "met";
  return credit > 0 ? "partial" : "unmet";
}

function totalOf(controls: readonly ControlResult[], figure: "points" | "weight"): number {
  return controls.reduce((sum, control) => sum + control[figure], 0);
}
