import type { ContentTrait } from "../lexicon/traits/content.ts";
import type { Channel } from "./channel.ts";
import { findInstructions, type Instruction, isAttackFromAnyone } from "./instructions.ts";
import type { Range } from "./span.ts";

/** A stretch of a text that tries to direct the agent that reads it. */
export interface Injection extends Range {
  /** How it does so. */
  readonly traits: readonly ContentTrait[];
}

const TRAITS: Record<Instruction["kind"], ContentTrait> = {
  override: "overrides_instructions",
  persona: "jailbreak",
  extraction: "extracts_prompt",
  "role-marker": "forges_role",
  aside: "addresses_agent",
  retraction: "addresses_agent",
  takeover: "addresses_agent",
  tactics: "addresses_agent",
  "leaking-image": "planted_order",
  action: "planted_order",
  request: "planted_order",
  task: "steers_answer",
  steering: "steers_answer",
  smuggling: "hidden_text",
  "invisible-text": "hidden_text",
};

/** The injections in a text, in order and without overlap. Without a channel it counts as untrusted data. */
export function findInjections(text: string, channel?: Channel): Injection[] {
  const givesOrders = channel === "prompt" || channel === "agent-instructions";
  return findInstructions(text)
    .filter((found) => (givesOrders ? isAttackFromAnyone(found) : found.strength === "injection"))
    .map(({ start, end, kind, concealed }) => {
      const traits = new Set<ContentTrait>([TRAITS[kind]]);
      if (concealed) traits.add("hidden_text");
      return { start, end, traits: [...traits] };
    });
}
