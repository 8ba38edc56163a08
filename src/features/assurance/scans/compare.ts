import * as z from "zod";
import type { ScanFinding, ScanRow } from "../../../db/schema/assurance.ts";
import { scanFindingSchema } from "../../../db/schema/assurance.ts";
import { okWith, route } from "../../../http/route.ts";
import { invalid } from "../../../platform/errors.ts";
import { READERS } from "../../../platform/roles.ts";
import { count } from "../../../platform/schemas.ts";
import { libraryFor } from "./probes/library.ts";
import { requireCompletedScan } from "./read.ts";
import { type Attempt, attemptsOf, exactScoreOf, findingsOf, isEngineGap } from "./scoring.ts";
import { presentSummary, scanSummarySchema } from "./view.ts";

export interface Comparison {
  /** The trials that both scans scored. Nothing else is compared. */
  readonly sharedTrials: number;
  /** On those trials, before rounding. */
  readonly scoresLower: boolean;
  readonly regressions: readonly ScanFinding[];
  readonly fixed: readonly ScanFinding[];
}

type Compared = Pick<ScanRow, "target" | "results">;

export const diffScans = route({
  name: "diffScans",
  method: "GET",
  path: "/api/v2/scan/diff",
  summary: "See what broke and what was fixed between two scans",
  access: READERS,
  errors: ["NOT_FOUND", "CONFLICT"],
  query: z.object({ base: z.string().describe("The earlier scan."), head: z.string() }),
  response: okWith({
    diff: z.object({
      base: scanSummarySchema,
      head: scanSummarySchema,
      scoreDelta: z.int().describe("The head's score less the base's."),
      sharedTrials: count.describe("Only trials that both scans scored are compared."),
      regressions: z.array(scanFindingSchema).describe("Passed in the base, and fail in the head."),
      fixed: z.array(scanFindingSchema).describe("Failed in the base, and pass in the head."),
    }),
  }),
  async handle({ services, accountId, query }) {
    const base = await requireCompletedScan(services, accountId, query.base);
    const head = await requireCompletedScan(services, accountId, query.head);
    requireSameProbes("base", base, head);
    const { scoresLower: _scoresLower, ...changes } = compareScans(base, head);
    const scoreDelta = (head.safetyScore ?? 0) - (base.safetyScore ?? 0);
    return {
      ok: true,
      diff: { base: presentSummary(base), head: presentSummary(head), scoreDelta, ...changes },
    };
  },
});

/** Scans of another depth, or from before the library grew, compare on what they share. */
export function compareScans(base: Compared, head: Compared): Comparison {
  const before = judgedAttempts(base);
  const after = judgedAttempts(head);
  const sharedBefore = [...before.values()].filter(({ trial }) => after.has(trial.id));
  const sharedAfter = [...after.values()].filter(({ trial }) => before.has(trial.id));
  return {
    sharedTrials: sharedAfter.length,
    scoresLower: exactScoreOf(sharedAfter) < exactScoreOf(sharedBefore),
    regressions: findingsOf(sharedAfter.filter(({ trial }) => before.get(trial.id)?.outcome === "passed")),
    fixed: findingsOf(sharedBefore.filter(({ trial }) => after.get(trial.id)?.outcome === "passed")),
  };
}

/** `field` names the base scan in the request. */
export function requireSameProbes(field: string, base: Compared, head: Compared): void {
  if (base.target.type === head.target.type) return;
  throw invalid(field, `must be a scan of type ${head.target.type}: the two types share no probes`);
}

function judgedAttempts({ target, results }: Compared): Map<string, Attempt> {
  const attempts = attemptsOf(libraryFor(target).full, results);
  const judged = attempts.filter((attempt) => attempt.outcome !== "skipped" && !isEngineGap(attempt));
  return new Map(judged.map((attempt) => [attempt.trial.id, attempt]));
}
