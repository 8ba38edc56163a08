import type { Input, Output } from "../../../../client/index.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { useHasRole } from "../../../data/account.ts";
import { api } from "../../../data/api.ts";

export type Billing = Output<"getBilling">;
export type Catalog = Output<"getCatalog">;

export interface ShopProps {
  readonly billing: Billing;
  readonly catalog: Catalog;
}

export function useMayBuy({ configured }: Billing): boolean {
  return useHasRole(OWNERS) && configured;
}

// Each leaves for Stripe, which leads back to the billing page.

export async function subscribe(offer: Input<"createCheckout">): Promise<void> {
  location.assign((await api.createCheckout(offer)).url);
}

export async function buyCredits(packId: string): Promise<void> {
  location.assign((await api.topOffCredits({ packId } as Input<"topOffCredits">)).checkoutUrl);
}

export async function openPortal(): Promise<void> {
  location.assign((await api.createPortalLink()).url);
}
