import type { Account } from "../../db/schema/accounts.ts";
import type { Services } from "../../db/services.ts";
import { findOffer, type Offer } from "../../plans/offers.ts";
import { type Arrears, arrearsOf, BILLING_PAGE, isInForce, LAPSE_DAYS } from "../billing/index.ts";
import { listSome, type Notice } from "./notice.ts";

const FAILED: Omit<Notice, "cause"> = {
  kind: "payment_failed",
  stopsAgents: false,
  title: "A payment has failed",
  until: null,
  remedy: "Change the card or pay the invoice",
  consolePath: BILLING_PAGE,
};

const MONTH_IN_WORDS = { month: "long", year: "numeric", timeZone: "UTC" } as const;

export async function paymentNotices(services: Services, account: Account): Promise<Notice[]> {
  const { subscriptions, lapsed, overage } = await arrearsOf(services, account);
  return [
    ...subscriptions.map(subscriptionUnpaid),
    ...lapsed.map(subscriptionLapsed),
    ...(overage.length > 0 ? [overageUnpaid(overage)] : []),
  ];
}

function subscriptionUnpaid(subscription: Arrears["subscriptions"][number]): Notice {
  const name = findOffer(subscription.offerId)?.name ?? subscription.offerId;
  return {
    ...FAILED,
    cause: isInForce(subscription)
      ? `The subscription “${name}” holds while Stripe tries again, and ends if Stripe gives up.`
      : `The subscription “${name}” is suspended until its invoice is paid.`,
  };
}

function subscriptionLapsed({ name }: Offer): Notice {
  return {
    ...FAILED,
    title: "A subscription has ended unpaid",
    cause: `Stripe could not collect the payment for “${name}”, so the account no longer has it. This notice stays for ${LAPSE_DAYS} days at most.`,
    remedy: "Subscribe again",
  };
}

function overageUnpaid(charges: Arrears["overage"]): Notice {
  const months = new Set(charges.map(({ month }) => new Date(month).toLocaleString("en", MONTH_IN_WORDS)));
  return {
    ...FAILED,
    cause: `Stripe could not collect the overage of ${listSome([...months])}. It is owed until it is paid, and the plan stays as it is.`,
  };
}
