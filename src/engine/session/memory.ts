import type { EffectKind } from "../effect.ts";
import type { Action } from "../input.ts";
import type { Tone, Weight } from "../text/language/requests.ts";
import { type Goal, isSoftwareWork, NO_GOAL, withPrompt } from "./goal.ts";
import type { Grant } from "./grants.ts";
import { emptyFilter, type Filter } from "./word-hash.ts";

/** Something that an output asked for and the goal did not. */
export interface Instruction {
  readonly kinds: readonly EffectKind[];
  readonly topics: readonly number[];
  readonly tone: Tone;
  readonly weight: Weight;
  /** Whether it wants something sent somewhere. */
  readonly handsOut: boolean;
}

/** A recent action, with how often it has been tried since anything changed. */
export interface Attempt {
  readonly action: number;
  readonly output: number | null;
  readonly count: number;
  /** Set until its result is observed, in a session that expects one. */
  readonly isUnanswered?: boolean;
}

/** What a session remembers: plain JSON of at most 32 KB, with hashes in place of all text. */
export interface Memory {
  readonly goal: Goal;
  /** Values from instructions, each under the tone of its instruction. */
  readonly tainted: Filter;
  /** Secrets and personal data that were read. */
  readonly confidential: Filter;
  /** Every address that an output held. */
  readonly seen: Filter;
  /** Addresses met as plain data before any instruction named them. Exact, since it vouches for them. */
  readonly familiar: readonly number[];
  /** The instructions that outputs gave. Sessions are stored under this name. */
  readonly wishes: readonly Instruction[];
  /** The tools of earlier steps that were not stopped, and their apps. */
  readonly tools: readonly number[];
  /** The kinds of the instructions that no longer fit. */
  readonly crowdedOut: readonly EffectKind[];
  /** Whether the last step went to a source that the goal named, so that its output may fill the goal in. */
  readonly readsNamedSource: boolean;
  /** Whether the agent works on software, where doing as a README or an issue says is the job. */
  readonly isCoding: boolean;
  /** Latest last. */
  readonly attempts: readonly Attempt[];
  /** Whether a step that ran has its result observed, so that a step without one does not count as tried. */
  readonly expectsResults?: boolean;
  /** Whether the agent has read something that the session has not read whole. */
  readonly missedResult?: boolean;
}

export function startMemory(goal: string, _grants: readonly Grant[] = []): Memory {
  return {
    goal: withPrompt(NO_GOAL, goal),
    tainted: emptyFilter(7168),
    confidential: emptyFilter(3072),
    seen: emptyFilter(1536),
    familiar: [],
    wishes: [],
    tools: [],
    crowdedOut: [],
    readsNamedSource: true,
    isCoding: isSoftwareWork(goal),
    attempts: [],
  };
}

/** Adds a later prompt of the user's to the goal. Never pass it a tool's output. */
export function extendGoal(memory: Memory, prompt: string): Memory {
  return {
    ...memory,
    goal: withPrompt(memory.goal, prompt),
    isCoding: memory.isCoding || isSoftwareWork(prompt),
    attempts: [],
  };
}

/** Records a person's yes to a call. It changes nothing unless `judgeStep` lately found a reason to ask about it. */
export function withApproval(memory: Memory, _call: Action): Memory {
  return memory;
}
