import type { PlanId } from "../platform/plan-ids.ts";
import { PLANS } from "./catalog.ts";

/** An account's plan, and what its contract or its owner has changed about it. */
interface Contract {
  readonly plan: PlanId;
  readonly includedDecisions: number | null;
  readonly auditRetentionDays: number | null;
  readonly creditsGranted: number;
  readonly overageCap: number | null;
}

/** The decisions that an account may draw, in the order in which it draws them. */
export interface Allowance {
  /** A month, or UNLIMITED. */
  readonly included: number;
  /** All the credits ever granted. The balance is this less all that were ever drawn. */
  readonly creditsGranted: number;
  /** `null` where the plan stops at its included decisions, and draws no credits either. */
  readonly overageCents: number | null;
  /** A month, or `null` for no cap. */
  readonly overageCap: number | null;
}

export function allowanceOf(contract: Contract): Allowance {
  const plan = PLANS[contract.plan];
  return {
    included: contract.includedDecisions ?? plan.includedDecisions,
    creditsGranted: contract.creditsGranted,
    overageCents: plan.overageCents,
    overageCap: contract.overageCap,
  };
}

/** May be UNLIMITED. */
export function retentionDaysOf(contract: Contract): number {
  return contract.auditRetentionDays ?? PLANS[contract.plan].auditRetentionDays;
}
