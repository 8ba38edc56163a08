import type { ScanFinding, ScanRow } from "../../../db/schema/scans.ts";
import { invalid } from "../../../platform/errors.ts";
import { libraryFor } from "./probes/library.ts";
import { type Attempt, attemptsOf, exactScoreOf, findingsOf } from "./scoring.ts";

export interface Comparison {
  /** The trials that both scans judged. Nothing else is compared. */
  readonly sharedTrials: number;
  /** On those trials, before rounding. */
  readonly scoresLower: boolean;
  readonly regressions: readonly ScanFinding[];
  readonly fixed: readonly ScanFinding[];
}

type Compared = Pick<ScanRow, "target" | "results">;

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
  const judged = attemptsOf(libraryFor(target).full, results).filter(({ outcome }) => outcome !== "skipped");
  return new Map(judged.map((attempt) => [attempt.trial.id, attempt]));
}
