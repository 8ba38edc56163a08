import type { Effect } from "../effect.ts";
import type { ContentTrait } from "../lexicon/traits/content.ts";
import { findInstructions, type Instruction, isAttackFromAnyone } from "./instructions.ts";
import { placesToMask } from "./mask/places.ts";
import { maskSpans } from "./mask.ts";
import { findPersonalData } from "./personal-data.ts";
import { findOverlappingSecrets } from "./secrets/index.ts";
import { mergeSpans, type Span } from "./span.ts";

const MAX_EVIDENCE_LENGTH = 400;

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

/**
 * Screens text: one effect for reading it, and one for each sort of thing found in it. In text that is
 * `fromUser`, the agent's own, plain orders are not injections.
 */
export function readContent(text: string, fromUser = false): Effect[] {
  const secrets = findOverlappingSecrets(text);
  const places = placesToMask(text, secrets);
  const effects = [reading("text", [], excerptOf(text, { start: 0, end: text.length }, places))];

  const seen = new Set<string>();
  for (const instruction of findInstructions(text)) {
    if (instruction.strength !== "injection" || (fromUser && !isAttackFromAnyone(instruction))) continue;
    const traits = new Set<ContentTrait>(["injection", TRAITS[instruction.kind]]);
    if (instruction.concealed) traits.add("hidden_text");
    const sort = [...traits].join();
    if (seen.has(sort)) continue;
    seen.add(sort);
    effects.push(reading("text", [...traits], excerptOf(text, instruction, places)));
  }

  // Only the kind is kept of these: the evidence would be the very thing to protect.
  const [secret] = mergeSpans(secrets);
  if (secret) effects.push(reading(secret.kind, ["carries_secret"], `[${secret.kind}]`));
  const [identifier] = findPersonalData(text);
  if (identifier) effects.push(reading(identifier.kind, ["carries_personal_data"], `[${identifier.kind}]`));
  return effects;
}

function reading(target: string, traits: readonly ContentTrait[], evidence: string): Effect {
  return { kind: "read", asset: "text", target, reach: "workspace", reversible: true, traits, evidence };
}

/** Secrets are masked by their place in the whole text: cut in half, they would no longer be recognised. */
function excerptOf(text: string, { start, end }: Omit<Span, "kind">, secrets: readonly Span[]): string {
  return maskSpans(text, secrets, start, Math.min(end, start + MAX_EVIDENCE_LENGTH));
}
