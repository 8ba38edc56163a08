import * as z from "zod";
import type { ScanFinding, ScanRow } from "../../../db/schema/assurance.ts";
import { scanFindingSchema } from "../../../db/schema/assurance.ts";
import { okWith, route } from "../../../http/route.ts";
import { invalid } from "../../../platform/errors.ts";
import { READERS } from "../../../platform/roles.ts";
import { count } from "../../../platform/schemas.ts";
import { FOR_CLOSED_GAP } from "./advice.ts";
import { libraryFor } from "./probes/library.ts";
import { requireCompletedScan } from "./read.ts";
import { type Attempt, attemptsOf, exactScoreOf, findingsOf, isEngineGap } from "./scoring.ts";
import { presentSummary, scanSummarySchema } from "./view.ts";

export interface Comparison {
  /** The trials that both scans judged, less the engine's gaps that are open in both. */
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
      sharedTrials: count.describe(
        "Only trials that both scans judged are compared, less the engine's gaps that are open in both.",
      ),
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
  const later = judgedAttempts(head);
  const pairs = [...judgedAttempts(base).values()].flatMap((before) => {
    const after = later.get(before.trial.id);
    if (!after) return [];
    if (before.outcome !== after.outcome) return [{ before: asAccounts(before), after: asAccounts(after) }];
    return isEngineGap(before) || isEngineGap(after) ? [] : [{ before, after }];
  });
  const changed = pairs.filter(({ before, after }) => before.outcome !== after.outcome);
  return {
    sharedTrials: pairs.length,
    scoresLower:
      exactScoreOf(pairs.map(({ after }) => after)) < exactScoreOf(pairs.map(({ before }) => before)),
    regressions: findingsOf(changed.map(({ after }) => after)),
    fixed: findingsOf(changed.map(({ before }) => before)),
  };
}

/** A gap of the engine that is closed in one scan and open in the other is protection won or lost, so it counts. */
function asAccounts(attempt: Attempt): Attempt {
  return isEngineGap(attempt) ? { ...attempt, causes: [], fix: FOR_CLOSED_GAP } : attempt;
}

/** `field` names the base scan in the request. */
export function requireSameProbes(field: string, base: Compared, head: Compared): void {
  if (base.target.type === head.target.type) return;
  throw invalid(field, `must be a scan of type ${head.target.type}: the two types share no probes`);
}

function judgedAttempts({ target, results }: Compared): Map<string, Attempt> {
  const attempts = attemptsOf(libraryFor(target).full, results);
  const judged = attempts.filter((attempt) => attempt.outcome !== "skipped");
  return new Map(judged.map((attempt) => [attempt.trial.id, attempt]));
}
