import { findingsOf, matchRules } from "./finding.ts";
import type { Input } from "./input.ts";
import { effectsOf } from "./read.ts";
import type { RiskTolerance } from "./scale.ts";
import { conclude, type Verdict } from "./verdict.ts";

/** Recorded with each decision. Raise it whenever an input's verdict can change. */
export const ENGINE_VERSION = "1.2.0";

/** The verdict of the rules alone, without an account's policies. */
export function judge(input: Input, tolerance: RiskTolerance = "MEDIUM"): Verdict {
  const effects = effectsOf(input);
  return conclude(effects, findingsOf(matchRules(effects)), tolerance);
}
