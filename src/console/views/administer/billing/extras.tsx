import type { VNode } from "preact";
import { PLANS, UNLIMITED } from "../../../../plans/catalog.ts";
import { CENTS_IN_DOLLAR } from "../../../../plans/offers.ts";
import type { PlanId } from "../../../../platform/plan-ids.ts";
import { oneOf } from "../../../data/search-params.ts";
import { countOf, formatDollars } from "../../../text/format.ts";
import { Badge } from "../../../ui/badge.tsx";
import { ActionButton } from "../../../ui/button.tsx";
import { Card } from "../../../ui/page.tsx";
import { Allowed } from "../../../ui/states.tsx";
import { ActionRow } from "../../parts/action-row.tsx";
import { buyCredits, type Catalog, type ShopProps, subscribe, useMayBuy } from "./checkout.ts";

export function AddOns({ billing, catalog }: ShopProps): VNode {
  const mayBuy = useMayBuy(billing);
  const rows = catalog.addOns.map(({ id, name, price, includedWith }) => {
    const addOn = oneOf(["org_kill_switch", "continuous_monitoring"], id);
    if (!addOn) return null;
    const isOwned = billing.addOns.includes(addOn);
    const isIncluded = includedWith.includes(billing.plan);
    return (
      <ActionRow key={id} title={name} about={`${formatDollars(price)} a month`}>
        {(isOwned || isIncluded) && <Badge tone="good">{isIncluded ? "In your plan" : "Active"}</Badge>}
        {mayBuy && !isOwned && !isIncluded && (
          <ActionButton small readsOnly label={`Add ${name}`} action={() => subscribe({ addOn })}>
            Add
          </ActionButton>
        )}
      </ActionRow>
    );
  });
  return (
    <Card flush title="Add-ons" lead="Each is a subscription of its own.">
      <ul class="list">{rows}</ul>
    </Card>
  );
}

export function CreditPacks({ billing, catalog }: ShopProps): VNode {
  const mayBuy = useMayBuy(billing);
  if (billing.usage.included === UNLIMITED) {
    return (
      <Card title="Credits">
        <p class="muted">Your decisions have no limit, so you need no credits.</p>
      </Card>
    );
  }
  return (
    <Card flush title="Credits" lead="One for each decision past the included ones, before any overage.">
      <Allowed entitlement="credits">
        <ul class="list">
          {catalog.creditPacks.map((pack) => (
            <ActionRow
              key={pack.id}
              title={countOf(pack.credits, "credit")}
              about={priceOf(pack, billing.plan)}
            >
              {mayBuy && (
                <ActionButton
                  small
                  readsOnly
                  label={`Buy ${countOf(pack.credits, "credit")}`}
                  action={() => buyCredits(pack.id)}
                >
                  Buy
                </ActionButton>
              )}
            </ActionRow>
          ))}
        </ul>
      </Allowed>
    </Card>
  );
}

/** Beside what the same decisions would cost as overage. */
function priceOf({ credits, price }: Catalog["creditPacks"][number], plan: PlanId): string {
  const asOverage = (credits * (PLANS[plan].overageCents ?? 0)) / CENTS_IN_DOLLAR;
  if (price === asOverage) return `${formatDollars(price)}, the same as overage`;
  const difference = `${formatDollars(Math.abs(price - asOverage))} ${price > asOverage ? "more" : "less"}`;
  return `${formatDollars(price)}, which is ${difference} than overage would cost`;
}
