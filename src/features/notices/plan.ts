import { callAccount } from "../../db/account/api.ts";
import type { Account } from "../../db/schema/accounts.ts";
import type { Services } from "../../db/services.ts";
import { allowanceOf } from "../../plans/allowance.ts";
import { PLANS } from "../../plans/catalog.ts";
import { DAY, isoTime, startOfDay, startOfNextMonth } from "../../platform/clock.ts";
import { BILLING_PAGE, isConfigured } from "../billing/index.ts";
import { formatCount, type Notice } from "./notice.ts";

/** The way to a higher plan, which only the operator can give where nothing is sold. */
export function upgradeFor(services: Services, { plan }: Account): Pick<Notice, "remedy" | "consolePath"> {
  const isSold = isConfigured(services) && plan !== "enterprise";
  const remedy = isSold ? "Move to a higher plan" : "Have whoever runs this service change the plan";
  return { remedy, consolePath: BILLING_PAGE };
}

export async function quotaNotices(services: Services, account: Account): Promise<Notice[]> {
  const allowance = allowanceOf(account);
  if (await callAccount(services.env, account.id, (object) => object.canDraw(allowance))) return [];

  const { included, overageCents, overageCap } = allowance;
  const refusing = {
    stopsAgents: true,
    title: "Agents are being refused",
    until: isoTime(startOfNextMonth(Date.now())),
  };
  if (overageCents === null) {
    const cause = `The ${PLANS[account.plan].name} plan's decisions for this month (${formatCount(included)}) are used, so requests get a 402.`;
    return [{ kind: "quota_spent", ...refusing, cause, ...upgradeFor(services, account) }];
  }
  return [
    {
      kind: "overage_cap_reached",
      ...refusing,
      cause: `This month's decisions are used, and the overage has reached its cap (${formatCount(overageCap ?? 0)}), so requests get a 402.`,
      remedy: "Raise or remove the cap",
      consolePath: BILLING_PAGE,
    },
  ];
}

export async function storageNotices(services: Services, account: Account): Promise<Notice[]> {
  if (!account.storeContent) return [];
  const { name, storedBytesPerDay } = PLANS[account.plan];
  const stored = await callAccount(services.env, account.id, (object) => object.storedBytesToday());
  if (stored < storedBytesPerDay) return [];
  return [
    {
      kind: "storage_spent",
      stopsAgents: false,
      title: "The log is keeping no text",
      cause: `It has taken all the text that the ${name} plan stores in a day. Verdicts are still recorded.`,
      until: isoTime(startOfDay(Date.now()) + DAY),
      ...upgradeFor(services, account),
    },
  ];
}
