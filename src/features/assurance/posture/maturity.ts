import * as z from "zod";
import { count } from "../../../platform/schemas.ts";
import { type Recommendation, recommendationSchema, recommendationsFor, type Score } from "./score.ts";

/** Each with the share of a domain's points that it takes. The last also takes every control to be met. */
const LEVELS = [
  { level: 1, label: "Initial", from: 0 },
  { level: 2, label: "Developing", from: 0.25 },
  { level: 3, label: "Defined", from: 0.5 },
  { level: 4, label: "Managed", from: 0.75 },
  { level: 5, label: "Optimized", from: 0.9 },
] as const;

type Level = (typeof LEVELS)[number];

const levelFields = { level: z.int().min(1).max(LEVELS.length), label: z.string() };

const domainSchema = z.object({
  id: z.string(),
  name: z.string(),
  ...levelFields,
  points: count,
  weight: count,
  next: z
    .object({
      ...levelFields,
      needs: z.array(recommendationSchema).describe("Fixes that together reach it."),
    })
    .nullable(),
});

export const maturitySchema = z.object({
  level: levelFields.level.describe("The domains' mean, rounded down."),
  label: levelFields.label,
  domains: z.array(domainSchema),
});

export type Maturity = z.output<typeof maturitySchema>;

export function maturityOf(score: Score): Maturity {
  const domains = score.domains.map((domain) => maturityOfDomain(domain, score));
  const mean = domains.reduce((sum, { level }) => sum + level, 0) / domains.length;
  const { level, label } = LEVELS.findLast((candidate) => candidate.level <= mean) ?? LEVELS[0];
  return { level, label, domains };
}

function maturityOfDomain(domain: Score["domains"][number], score: Score): z.output<typeof domainSchema> {
  const unmet = score.controls.filter((control) => control.domain === domain.id && control.status !== "met");
  const fixes = recommendationsFor(unmet);
  const levelAfter = (done: readonly Recommendation[]): Level => {
    const share = done.reduce((sum, { gain }) => sum + gain, domain.points) / domain.weight;
    const within = done.length === fixes.length ? LEVELS : LEVELS.slice(0, -1);
    return within.findLast(({ from }) => share >= from) ?? LEVELS[0];
  };

  const { level, label } = levelAfter([]);
  const next = LEVELS.find((candidate) => candidate.level === level + 1);
  if (!next) return { ...domain, level, label, next: null };
  const enough = fixes.findIndex((_fix, index) => levelAfter(fixes.slice(0, index + 1)).level > level);
  const needs = fixes.slice(0, enough + 1);
  return { ...domain, level, label, next: { level: next.level, label: next.label, needs } };
}
