export { applyPolicies } from "./apply.ts";
export { type ConditionProblem, checkPolicy, checkValues } from "./check.ts";
export type { Policy, Subject } from "./policy.ts";
