import type { PlanId } from "../platform/plan-ids.ts";
import { type AddOnId, type Entitlement, isEntitled } from "./entitlements.ts";

export const CHARGES = ["one_time", "month", "year", "90_days", "hour"] as const;

/** Something that is sold beside the plans. Prices are in US dollars. */
export interface Extra {
  readonly id: string;
  readonly name: string;
  readonly price: number;
  /** Where `price` is the lowest: the highest, or `null` if there is none. */
  readonly maxPrice?: number | null;
  readonly charged: (typeof CHARGES)[number];
}

/** The add-ons that checkout sells, because the service itself delivers them. */
export const FEATURE_ADD_ON_IDS = ["org_kill_switch", "continuous_monitoring"] as const satisfies AddOnId[];
export type FeatureAddOnId = (typeof FEATURE_ADD_ON_IDS)[number];

export const FEATURE_ADD_ONS: Readonly<Record<FeatureAddOnId, Extra & { readonly unlocks: Entitlement }>> = {
  org_kill_switch: {
    id: "org_kill_switch",
    name: "Org kill switch",
    price: 299,
    charged: "month",
    unlocks: "accountKillSwitch",
  },
  continuous_monitoring: {
    id: "continuous_monitoring",
    name: "Continuous red-team monitoring",
    price: 4999,
    maxPrice: null,
    charged: "month",
    unlocks: "scheduledScans",
  },
};

export function includesAddOn(plan: PlanId, addOn: FeatureAddOnId): boolean {
  return isEntitled({ plan, addOns: [] }, FEATURE_ADD_ONS[addOn].unlocks);
}

export const ADD_ONS: readonly Extra[] = [
  { id: "security_attestation", name: "Security attestation", price: 499, charged: "one_time" },
  { id: "compliance_report", name: "Compliance report", price: 999, charged: "one_time" },
  { id: "evidence_pack", name: "Evidence pack", price: 3500, charged: "one_time" },
  { id: "agent_compliance_evidence", name: "Agent compliance evidence", price: 12_000, charged: "year" },
  ...Object.values(FEATURE_ADD_ONS),
  { id: "design_partner", name: "Design partner program", price: 7500, maxPrice: 15_000, charged: "90_days" },
];

export const RED_TEAM_ASSESSMENT: Extra = {
  id: "red_team_assessment",
  name: "Red team assessment",
  price: 15_000,
  charged: "one_time",
};

export const PROFESSIONAL_SERVICES: readonly Extra[] = [
  RED_TEAM_ASSESSMENT,
  { id: "onboarding_package", name: "Onboarding package", price: 7500, charged: "one_time" },
  { id: "constitution_workshop", name: "Constitution workshop", price: 25_000, charged: "one_time" },
  { id: "security_audit", name: "Security audit", price: 50_000, charged: "one_time" },
  { id: "custom_integration", name: "Custom integration", price: 750, charged: "hour" },
];

export const CREDIT_PACKS = [
  { id: "pack_100", credits: 100, price: 29 },
  { id: "pack_500", credits: 500, price: 140 },
  { id: "pack_1000", credits: 1000, price: 270 },
  { id: "pack_5000", credits: 5000, price: 1300 },
  { id: "pack_10000", credits: 10_000, price: 2500 },
] as const;
