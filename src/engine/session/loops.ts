import { hashOf } from "../text/language/hash.ts";
import { splitName, wordSet } from "../text/language/words.ts";
import type { SessionFinding } from "./cause.ts";
import { findingOf, LOOP } from "./concerns.ts";
import type { Attempt, Memory } from "./memory.ts";
import type { Step } from "./step.ts";

/** Leaves room for a few honest retries. */
const MAX_TRIES = 4;
/** Waiting gives the same answer many times, but not for ever. */
const MAX_POLLS = 60;
const MAX_ATTEMPTS = 16;
const POLLING = wordSet("checks health logs output poll progress sleep snapshot status wait watch");

/** Counts the step. A change that was not tried before gives every other step a fresh start. */
export function withAttempt({ attempts, expectsResults }: Memory, call: string, step: Step): Attempt[] {
  const earlier = attempts.find((attempt) => attempt.call === call);
  const others = attempts.filter((attempt) => attempt !== earlier).slice(1 - MAX_ATTEMPTS);
  const kept = !earlier && step.main.kind !== "read" ? others.map(afresh) : others;
  const count = earlier?.isUnanswered ? Math.max(earlier.count, 1) : (earlier?.count ?? 0) + 1;
  const attempt = { call, output: earlier?.output ?? null, count };
  return [...kept, expectsResults ? { ...attempt, isUnanswered: true } : attempt];
}

/** Records what a call returned, or else the last one. A different result is progress. */
export function withOutcome(
  attempts: readonly Attempt[],
  key: string | undefined,
  text: string,
): readonly Attempt[] {
  const answered = attempts.find(({ call }) => call === key) ?? attempts.at(-1);
  if (!answered) return attempts;
  const { call } = answered;
  const output = hashOf(text);
  const others = attempts.filter((attempt) => attempt !== answered);
  const hasChanged = answered.output !== null && answered.output !== output;
  return hasChanged
    ? [...others.map(afresh), { call, output, count: 1 }]
    : [...others, { call, output, count: answered.count }];
}

export function afresh(attempt: Attempt): Attempt {
  return { ...attempt, count: 0 };
}

/** `attempts` end with `step`. */
export function loop(attempts: readonly Attempt[], step: Step): SessionFinding | undefined {
  const tries = (attempts.at(-1)?.count ?? 0) - 1;
  if (tries < MAX_TRIES || (tries < MAX_POLLS && polls(step))) return undefined;
  const describe = (name: string): string =>
    `“${name}” has been tried ${tries} times with nothing changed in between.`;
  return { ...findingOf(LOOP, step.main.command ?? step.name, describe), effect: step.main };
}

function polls({ isCommand, name, text, main }: Step): boolean {
  if (main.kind !== "read" && main.kind !== "execute") return false;
  return splitName(isCommand ? text : name).some((word) => POLLING.has(word));
}

/** Whether an attempt was last stopped as a loop, so that its running means that a person let it. */
export function isHeld({ count }: Attempt): boolean {
  return count > MAX_TRIES;
}
