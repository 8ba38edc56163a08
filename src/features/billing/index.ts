import type { Feature } from "../../http/feature.ts";
import { receiveStripeEvent } from "./events/webhook.ts";
import { releaseCustomer, settleAfterGrant, settleCustomers } from "./overage/settle.ts";
import { createCheckout, createPortalLink, createRedTeamCheckout, topOffCredits } from "./routes/buy.ts";
import { getCatalog } from "./routes/catalog.ts";
import { getBillingGuide } from "./routes/guide.ts";
import { getLegacySubscription, setLegacySchedule } from "./routes/legacy.ts";
import { getBilling } from "./routes/state.ts";

export { type Arrears, arrearsOf, LAPSE_DAYS } from "./arrears.ts";
export { BILLING_PAGE } from "./checkout.ts";
export { isConfigured } from "./provider.ts";
export { isInForce } from "./subscriptions.ts";

export const billing: Feature = {
  name: "Billing",
  routes: [
    getCatalog,
    getBillingGuide,
    getBilling,
    createCheckout,
    topOffCredits,
    createRedTeamCheckout,
    createPortalLink,
    receiveStripeEvent,
    getLegacySubscription,
    setLegacySchedule,
  ],
  cronJobs: { settleCustomers },
  onHistory: settleAfterGrant,
  forget: releaseCustomer,
};
