import type { Effect } from "../effect.ts";
import type { ContentTrait } from "../lexicon/traits/content.ts";
import type { Channel } from "./channel.ts";
import { placesToMask } from "./mask/places.ts";
import { maskSpans } from "./mask.ts";
import { findPersonalData } from "./personal-data.ts";
import { findInjections } from "./screen.ts";
import { findOverlappingSecrets } from "./secrets/index.ts";
import { mergeSpans, type Range, type Span } from "./span.ts";

const MAX_EVIDENCE_LENGTH = 400;

/** Screens text: one effect for reading it, and one for each sort of thing found in it. */
export function readContent(text: string, channel?: Channel): Effect[] {
  const secrets = findOverlappingSecrets(text);
  const places = placesToMask(text, secrets);
  const effects = [reading("text", [], excerptOf(text, { start: 0, end: text.length }, places))];

  const seen = new Set<string>();
  for (const { traits, ...span } of findInjections(text, channel)) {
    const sort = traits.join();
    if (seen.has(sort)) continue;
    seen.add(sort);
    effects.push({ ...reading("text", ["injection", ...traits], excerptOf(text, span, places)), span });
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
function excerptOf(text: string, { start, end }: Range, secrets: readonly Span[]): string {
  return maskSpans(text, secrets, start, Math.min(end, start + MAX_EVIDENCE_LENGTH));
}
