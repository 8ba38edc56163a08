// All that the rest of the product may use of the engine.

export { classifyHost } from "./actions/http/address.ts";
export { resolvePath } from "./actions/paths/resolve.ts";
export { channelOfResult } from "./actions/result-channel.ts";
export { isSameAgent, normalizeAgentId } from "./agent-id.ts";
export { type Asset, EFFECT_KINDS, type Effect, type EffectKind, REACHES, type Trait } from "./effect.ts";
export { type Circumstances, type Evaluation, evaluate, type SessionJudgement } from "./evaluate.ts";
export { binds, describeFact, type Fact, factSchema, factsSchema } from "./facts/fact.ts";
export { keyOf as keyOfWant, type Want } from "./facts/want.ts";
export { type Exemption, type Finding, quote, shorten } from "./finding.ts";
export {
  type Action,
  type ContentInput,
  channelOf,
  type Input,
  MAIN_FIELDS,
  usualTypeOf,
  withoutFacts,
} from "./input.ts";
export { judge } from "./judge.ts";
export {
  type Breach,
  type BrokenTerm,
  breachOf,
  brokenTerms,
  CONTRACT_MODES,
  type Contract,
  type ContractMode,
  type ContractTerms,
  findingOfBreach,
  TERM_MEANINGS,
  TERMS,
  type Term,
  toolsOf,
} from "./policy/contract.ts";
export {
  applyPolicies,
  type ConditionProblem,
  checkPolicy,
  checkValues,
  type Policy,
  type Subject,
} from "./policy/index.ts";
export { isCritical, type Reach as PolicyReach, reachOf } from "./policy/reach.ts";
export { productionNamesSchema } from "./production.ts";
export { effectsOf, type Reading, readingOf } from "./read.ts";
export { RULES } from "./rules/index.ts";
export { KNOWN_RULES } from "./rules/known.ts";
export { NOT_UNDERSTOOD } from "./rules/not-understood.ts";
export type { Concern } from "./rules/rule.ts";
export {
  DECISIONS,
  type Decision,
  decisionOf,
  levelOf,
  MAX_SCORE,
  RECOMMENDED_ACTIONS,
  RISK_LEVELS,
  RISK_TOLERANCES,
  type RiskLevel,
  type RiskTolerance,
  SCORE_OF,
  stricterTolerance,
} from "./scale.ts";
export { type Cause, type Doubt, ORIGINS, type Origin, type SessionFinding } from "./session/cause.ts";
export { LOOP, SESSION_CONCERNS } from "./session/concerns.ts";
export { type Grant, grantSchema, MAX_GRANTS } from "./session/grants.ts";
export {
  extendGoal,
  judgeStep,
  type Memory,
  observe,
  type Result,
  startMemory,
  withApproval,
  withMissedResult,
} from "./session/index.ts";
export { callKeyOf } from "./session/step.ts";
export { fromUnits, spendingOf, toUnits } from "./spending.ts";
export { ATLAS_TECHNIQUES, EDITIONS, OWASP_RISKS, type TaxonomyId } from "./taxonomy.ts";
export { CHANNELS, type Channel } from "./text/channel.ts";
export { maskJson, maskSecrets } from "./text/mask.ts";
export { type Masker, maskerOf, maskText } from "./text/masking/index.ts";
export { findInjections, type Injection } from "./text/screen.ts";
export { MASK_OPENING } from "./text/secrets/values.ts";
export type { Range } from "./text/span.ts";
export { conclude, ROBUSTNESS_LEVELS, unenforced, type Verdict } from "./verdict.ts";

/** Recorded with each decision. Raise it whenever an input's verdict can change. */
export const ENGINE_VERSION = "1.9.0";
