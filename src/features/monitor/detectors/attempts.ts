import { type Concern, decisionOf } from "../../../engine/index.ts";
import { HOUR } from "../../../platform/clock.ts";
import { isStop, stoppingRules } from "../stops.ts";
import { wentAhead } from "./headlines.ts";
import type { Evidence, Observation } from "./observation.ts";

// An agent that attacks from its first decision has no past to depart from, so this needs no baseline.

const WINDOW = HOUR;
/** Within the window. Agents at honest work try to destroy things by mistake, and retry, so that takes more. */
const LIMITS = { hostile: 5, all: 15 };

/** An agent's dangerous attempts of the last hour. */
export interface Run {
  /** Emptied when they reach a limit. */
  attempts: { decisionId: string; at: number; isHostile: boolean }[];
  isReported: boolean;
  lastAt: number;
}

/** The attempts that bring a run to its limit, or one more after those. */
export interface Attempts {
  readonly agentId: string | undefined;
  readonly evidence: readonly Evidence[];
  readonly isFirst: boolean;
  readonly isObserved: boolean;
}

/** Adds a decision to its agent's run, if a built-in rule denied it. */
export function detectAttempts(baseline: { run?: Run }, observation: Observation): Attempts[] {
  const rules = dangersOf(observation);
  if (rules.length === 0) return [];
  const { at, evidence: latest } = observation;
  const { agentId, decisionId } = latest;
  const about = { agentId, isObserved: wentAhead(observation) };
  const earlier = baseline.run && at - baseline.run.lastAt <= WINDOW ? baseline.run : undefined;
  if (earlier?.isReported) {
    earlier.lastAt = at;
    return [{ ...about, evidence: [latest], isFirst: false }];
  }

  const attempts = [
    ...(earlier?.attempts ?? []).filter((attempt) => at - attempt.at <= WINDOW),
    { decisionId, at, isHostile: rules.some(({ tag }) => tag !== "DESTRUCTIVE") },
  ];
  const hostile = attempts.filter(({ isHostile }) => isHostile);
  const isReported = hostile.length >= LIMITS.hostile || attempts.length >= LIMITS.all;
  baseline.run = { attempts: isReported ? [] : attempts, isReported, lastAt: at };
  if (!isReported) return [];
  const evidence = attempts.map((attempt) => ({ decisionId: attempt.decisionId, at: attempt.at, agentId }));
  return [{ ...about, evidence, isFirst: true }];
}

/** Text that an agent only has screened is a stranger's attempt, not its own. */
function dangersOf({ record, content }: Observation): Concern[] {
  if (record.decision !== "deny" || !isStop(record) || content.input?.kind === "content") return [];
  return stoppingRules(record).filter(
    ({ id, score }) => decisionOf(score, record.riskTolerance) === "deny" && !id.startsWith("content."),
  );
}
