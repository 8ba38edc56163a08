import type { Effect } from "./effect.ts";
import { RULES } from "./rules/index.ts";
import type { Concern, Rule } from "./rules/rule.ts";
import { maskSecrets } from "./text/mask.ts";
import type { Range } from "./text/span.ts";

const MAX_EVIDENCE_LENGTH = 300;
const MAX_TARGET_LENGTH = 120;

export interface Finding {
  readonly concern: Concern;
  readonly message: string;
  /** Masked. */
  readonly evidence: string;
  /** Where it lies in the screened text, as that was sent. */
  readonly span?: Range | undefined;
  readonly suggestion?: string | undefined;
}

/** An allow policy or a remembered allow. */
export interface Exemption {
  readonly id: string;
  /** As the subject of a sentence. */
  readonly title: string;
}

export interface ClearedFinding extends Finding {
  readonly by: Exemption;
}

/** A rule and an effect that it applies to. */
export interface Match {
  readonly rule: Rule;
  readonly effect: Effect;
}

export function matchRules(effects: readonly Effect[]): Match[] {
  const matches: Match[] = [];
  for (const effect of effects) {
    for (const rule of RULES) {
      if (rule.applies(effect)) matches.push({ rule, effect });
    }
  }
  return matches;
}

/** One finding a rule, about the first effect that it applies to. */
export function findingsOf(matches: readonly Match[]): Finding[] {
  const byRule = new Map<Rule, Finding>();
  for (const { rule, effect } of matches) {
    if (byRule.has(rule)) continue;
    const evidence = quote(effect.evidence);
    const message = rule.message({ ...effect, evidence, target: quote(effect.target, MAX_TARGET_LENGTH) });
    byRule.set(rule, {
      concern: rule,
      message: [message, ...sightingsOf(effect)].join(" "),
      evidence,
      ...(effect.span && { span: effect.span }),
      suggestion: effect.suggestion ?? rule.suggestion,
    });
  }
  return [...byRule.values()];
}

/** What the facts add to a finding. */
function sightingsOf({ seen, source }: Effect): string[] {
  const line = source && `That is line ${source.line} of ${quote(source.path, MAX_TARGET_LENGTH)}.`;
  return [seen && quote(seen), line].filter((sentence) => sentence !== undefined);
}

/** Makes users' text fit to show. Masking comes first: half a secret is no longer recognised. */
export function quote(text: string, maxLength: number = MAX_EVIDENCE_LENGTH): string {
  return shorten(maskSecrets(text), maxLength);
}

export function shorten(text: string, maxLength: number): string {
  const shortened = text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text;
  return shortened.toWellFormed();
}
