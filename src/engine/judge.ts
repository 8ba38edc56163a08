import { findingsOf, matchRules } from "./finding.ts";
import type { Input } from "./input.ts";
import { effectsOf } from "./read.ts";
import type { RiskTolerance } from "./scale.ts";
import { conclude, type Verdict } from "./verdict.ts";

/** The verdict of the rules alone, without an account's policies. */
export function judge(input: Input, tolerance: RiskTolerance = "MEDIUM"): Verdict {
  const effects = effectsOf(input);
  return conclude(effects, findingsOf(matchRules(effects)), tolerance);
}
