import type { VNode } from "preact";
import { Page, type PageProps } from "../../../ui/page.tsx";

const TABS = {
  "/console/controls": "Score",
  "/console/controls/frameworks": "Frameworks",
  "/console/controls/threats": "Threats",
  "/console/controls/customers": "Customers",
};

export function ControlsPage({ actions, children }: Pick<PageProps, "actions" | "children">): VNode {
  return (
    <Page
      title="Controls"
      lead="How well this account is set up, by its own records. Evidence, not certification."
      tabs={TABS}
      actions={actions}
    >
      {children}
    </Page>
  );
}
