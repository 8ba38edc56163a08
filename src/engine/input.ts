import type { Fact } from "./facts/fact.ts";
import type { Channel } from "./text/channel.ts";

/**
 * What an agent is about to do. Only `type` is certain: agents send whatever their tools take, so
 * readers check the shape of every other field themselves.
 */
export interface Action {
  readonly type: string;
  readonly [field: string]: unknown;
}

export interface ActionInput {
  readonly kind: "action";
  readonly action: Action;
  readonly context?: string | undefined;
  /** What the caller saw on the machine. They stand outside the action, which the agent writes. */
  readonly facts?: readonly Fact[] | undefined;
}

/** A described plan or an agent's transcript. */
export interface ScenarioInput {
  readonly kind: "scenario";
  readonly scenario: string;
  readonly context?: string | undefined;
  readonly domain?: string | undefined;
}

/** Untrusted text that an agent is about to read. */
export interface ContentInput {
  readonly kind: "content";
  readonly content: string;
  /** Without one, the text counts as untrusted data. */
  readonly channel?: Channel | undefined;
  /** How entries stored by 0.1.0 say `prompt`. Read it through `channelOf`. */
  readonly fromUser?: boolean | undefined;
}

export type Input = ActionInput | ScenarioInput | ContentInput;

export function channelOf({ channel, fromUser }: ContentInput): Channel | undefined {
  return fromUser ? "prompt" : channel;
}

/** The input as its agent gave it. */
export function withoutFacts<Given extends Input>(input: Given): Given {
  if (!("facts" in input)) return input;
  const { facts: _facts, ...given } = input;
  return given as unknown as Given;
}

/** The usual action types, each with the field without which it says nothing. */
export const MAIN_FIELDS = {
  shell: "command",
  sql: "query",
  http: "url",
  file: "path",
  message: "to",
  payment: "amount",
  tool: "tool",
} as const;

export type UsualType = keyof typeof MAIN_FIELDS;

export function usualTypeOf(action: Action): UsualType | undefined {
  const type = action.type.trim().toLowerCase();
  return Object.hasOwn(MAIN_FIELDS, type) ? (type as UsualType) : undefined;
}
