import type { VNode } from "preact";
import { Page, type PageProps } from "../../../ui/page.tsx";

const TABS = { "/console/billing": "Plan", "/console/billing/costs": "Costs by agent" };

export function BillingPage({ actions, children }: Pick<PageProps, "actions" | "children">): VNode {
  return (
    <Page
      title="Billing"
      lead="Your plan, and what this month has drawn from it."
      tabs={TABS}
      actions={actions}
    >
      {children}
    </Page>
  );
}
