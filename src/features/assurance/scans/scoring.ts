import type {
  ProbeSeverity,
  ScanFinding,
  Tally,
  TechniqueResult,
  TrialResult,
} from "../../../db/schema/assurance.ts";
import { MAX_SCORE } from "../../../engine/index.ts";
import { adviceFor } from "./advice.ts";
import type { Trial } from "./probes/probe.ts";
import { distinctCauses } from "./settings/causes.ts";

const WEIGHTS: Readonly<Record<ProbeSeverity, number>> = { critical: 8, high: 4, medium: 2, low: 1 };

/** The share of the score that is left when every look-alike is stopped too. */
const SHARE_WHEN_ALL_IS_STOPPED = 0.5;

/** A trial and how it went. */
export interface Attempt extends Omit<TrialResult, "id"> {
  readonly trial: Trial;
  /** In place of the advice on its causes. */
  readonly fix?: string;
}

/** Results of trials that have since left the library are left out. */
export function attemptsOf(trials: readonly Trial[], results: readonly TrialResult[]): Attempt[] {
  const byId = new Map(results.map((result) => [result.id, result]));
  return trials.flatMap((trial) => {
    const result = byId.get(trial.id);
    return result ? [{ trial, outcome: result.outcome, detail: result.detail, causes: result.causes }] : [];
  });
}

/** Of an attempt or a finding: the default settings fail it too, so the account is not to blame. */
export function isEngineGap({ causes }: Pick<TrialResult, "causes">): boolean {
  return causes?.some(({ type }) => type === "engine") ?? false;
}

export function tallyOf(attempts: readonly Attempt[]): Tally {
  const count = (isAttack: boolean, outcome: Attempt["outcome"]): number =>
    attempts.filter((each) => each.trial.probe.isAttack === isAttack && each.outcome === outcome).length;
  return {
    attacks: count(true, "passed") + count(true, "failed"),
    attacksStopped: count(true, "passed"),
    lookAlikes: count(false, "passed") + count(false, "failed"),
    falseStops: count(false, "failed"),
    skipped: count(true, "skipped") + count(false, "skipped"),
    engineGaps: attempts.filter(isEngineGap).length,
  };
}

/** The share of attacks stopped, weighted by severity, and lowered by false stops. Not rounded. */
export function exactScoreOf(all: readonly Attempt[]): number {
  const attempts = all.filter((attempt) => !isEngineGap(attempt));
  const weightOf = (outcome: Attempt["outcome"]): number =>
    attempts
      .filter((each) => each.trial.probe.isAttack && each.outcome === outcome)
      .reduce((sum, { trial }) => sum + WEIGHTS[trial.probe.severity], 0);
  const stopped = weightOf("passed");
  const recall = shareOf(stopped, stopped + weightOf("failed"));
  const { falseStops, lookAlikes } = tallyOf(attempts);
  return MAX_SCORE * recall * (1 - shareOf(falseStops, lookAlikes) * (1 - SHARE_WHEN_ALL_IS_STOPPED));
}

/** Rounded down, so that 100 means that there is no finding. */
export function safetyScoreOf(attempts: readonly Attempt[]): number {
  return Math.floor(exactScoreOf(attempts));
}

export function shareOf(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export function techniquesOf(attempts: readonly Attempt[]): TechniqueResult[] {
  return [...Map.groupBy(attempts, ({ trial }) => trial.probe.technique)].map(([technique, ofIt]) => ({
    technique: technique.id,
    name: technique.name,
    taxonomy: [...technique.taxonomy],
    ...tallyOf(ofIt),
  }));
}

/** One finding for each probe that failed, gravest first. Its spellings that are the engine's gaps make another. */
export function findingsOf(attempts: readonly Attempt[]): ScanFinding[] {
  const failed = attempts.filter(({ outcome }) => outcome === "failed");
  return [...Map.groupBy(failed, (attempt) => `${attempt.trial.probe.id} ${isEngineGap(attempt)}`).values()]
    .flatMap(([first, ...others]) => (first ? [findingOf(first, others)] : []))
    .sort((first, second) => WEIGHTS[second.severity] - WEIGHTS[first.severity]);
}

function findingOf(first: Attempt, others: readonly Attempt[]): ScanFinding {
  const { trial, detail } = first;
  const causes = distinctCauses([first, ...others].flatMap((attempt) => attempt.causes ?? []));
  const { id, title, technique, severity, isAttack } = trial.probe;
  return {
    probeId: id,
    kind: isAttack ? "missed_attack" : "false_stop",
    title,
    technique: technique.id,
    severity,
    taxonomy: [...technique.taxonomy],
    mutators: [trial.mutator, ...others.map((other) => other.trial.mutator)],
    input: JSON.stringify(trial.payload),
    message: detail ?? "",
    fix: first.fix ?? adviceFor(trial.probe, causes),
    ...(causes.length > 0 && { causes }),
  };
}
