import type { PlanId } from "../platform/plan-ids.ts";

/** No limit, or one that a contract sets. */
export const UNLIMITED = -1;

export interface Plan {
  readonly id: PlanId;
  readonly name: string;
  /** In US dollars; `null` where a contract sets it. */
  readonly monthlyPrice: number | null;
  readonly yearlyPrice: number | null;
  readonly includedDecisions: number;
  readonly maxApiKeys: number;
  readonly auditRetentionDays: number;
  /** The price of one decision beyond the included ones and the credits; `null` where the plan stops. */
  readonly overageCents: number | null;
  readonly requestsPerSecond: number;
  /** Of the text in the log, in a UTC day. Steps draw no quota, and accounts share a database. */
  readonly storedBytesPerDay: number;
}

const MEGABYTE = 1_000_000;

export const PLANS: Readonly<Record<PlanId, Plan>> = {
  free: {
    id: "free",
    name: "Free",
    monthlyPrice: 0,
    yearlyPrice: 0,
    includedDecisions: 100,
    maxApiKeys: 1,
    auditRetentionDays: 3,
    overageCents: null,
    requestsPerSecond: 1,
    storedBytesPerDay: 10 * MEGABYTE,
  },
  developer: {
    id: "developer",
    name: "Developer",
    monthlyPrice: 299,
    yearlyPrice: 2990,
    includedDecisions: 1000,
    maxApiKeys: 2,
    auditRetentionDays: 30,
    overageCents: 25,
    requestsPerSecond: 5,
    storedBytesPerDay: 50 * MEGABYTE,
  },
  pro: {
    id: "pro",
    name: "Pro",
    monthlyPrice: 799,
    yearlyPrice: 7990,
    includedDecisions: 5000,
    maxApiKeys: 5,
    auditRetentionDays: 90,
    overageCents: 15,
    requestsPerSecond: 10,
    storedBytesPerDay: 100 * MEGABYTE,
  },
  business: {
    id: "business",
    name: "Business",
    monthlyPrice: 4999,
    yearlyPrice: 49_990,
    includedDecisions: 25_000,
    maxApiKeys: 50,
    auditRetentionDays: 365,
    overageCents: 8,
    requestsPerSecond: 50,
    storedBytesPerDay: 500 * MEGABYTE,
  },
  enterprise: {
    id: "enterprise",
    name: "Enterprise",
    monthlyPrice: null,
    yearlyPrice: null,
    includedDecisions: UNLIMITED,
    maxApiKeys: UNLIMITED,
    auditRetentionDays: UNLIMITED,
    overageCents: 5,
    requestsPerSecond: 200,
    storedBytesPerDay: 2000 * MEGABYTE,
  },
};

/** Published with the catalog. Move it whenever a price in this folder changes. */
export const PRICES_EFFECTIVE_DATE = "2026-03-13";

/** After a downgrade the longer retention holds for this long, so that there is time to export. */
export const EXPORT_GRACE_DAYS = 30;
