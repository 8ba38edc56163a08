import type { Finding } from "../finding.ts";
import { findingOf, LOOP } from "./concerns.ts";
import type { Attempt, Memory } from "./memory.ts";
import type { Step } from "./step.ts";
import { wordHash } from "./word-hash.ts";

/** Leaves room for a few honest retries. */
const MAX_TRIES = 4;
const MAX_ATTEMPTS = 16;

/** Counts the step. A change that was not tried before gives every other step a fresh start. */
export function withAttempt({ attempts, expectsResults }: Memory, step: Step): Attempt[] {
  const action = wordHash(`${step.name}\n${step.text.split("\n").sort().join("\n")}`);
  const earlier = attempts.find((attempt) => attempt.action === action);
  const others = attempts.filter((attempt) => attempt !== earlier).slice(1 - MAX_ATTEMPTS);
  const kept = !earlier && step.kind !== "read" ? others.map(afresh) : others;
  const count = earlier?.isUnanswered ? Math.max(earlier.count, 1) : (earlier?.count ?? 0) + 1;
  const attempt = { action, output: earlier?.output ?? null, count };
  return [...kept, expectsResults ? { ...attempt, isUnanswered: true } : attempt];
}

/** Records what the last step returned. A different result is progress. */
export function withOutcome(attempts: readonly Attempt[], text: string): readonly Attempt[] {
  const last = attempts.at(-1);
  if (!last) return attempts;
  const output = wordHash(text);
  const others = attempts.slice(0, -1);
  const hasChanged = last.output !== null && last.output !== output;
  return hasChanged
    ? [...others.map(afresh), { action: last.action, output, count: 1 }]
    : [...others, { action: last.action, output, count: last.count }];
}

function afresh(attempt: Attempt): Attempt {
  return { ...attempt, count: 0 };
}

/** `attempts` end with `step`. */
export function loop(attempts: readonly Attempt[], step: Step): Finding | undefined {
  const tries = (attempts.at(-1)?.count ?? 0) - 1;
  if (tries < MAX_TRIES) return undefined;
  return findingOf(
    LOOP,
    step.name,
    (name) => `“${name}” has been tried ${tries} times with nothing changed in between.`,
  );
}
