import { choice } from "./schemas.ts";

/** From cheapest to dearest. */
export const PLAN_IDS = ["free", "developer", "pro", "business", "enterprise"] as const;
export type PlanId = (typeof PLAN_IDS)[number];

export const DISCONTINUED_TIERS: Readonly<Record<string, PlanId>> = {
  solo: "free",
  sandbox: "free",
  starter: "developer",
  startup: "pro",
  team: "business",
  growth: "business",
  scale: "business",
};

/** A plan as people name it, discontinued tiers included. */
export const planName = choice(PLAN_IDS, DISCONTINUED_TIERS);
