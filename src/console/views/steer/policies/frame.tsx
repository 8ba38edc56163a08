import { Plus } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { OWNERS } from "../../../../platform/roles.ts";
import { useHasRole } from "../../../data/account.ts";
import { Button } from "../../../ui/button.tsx";
import { Page } from "../../../ui/page.tsx";

const TABS = {
  "/console/policies": "Your policies",
  "/console/policies/templates": "Templates",
  "/console/policies/remembered": "Remembered answers",
  "/console/policies/deleted": "Deleted",
};

export function PoliciesPage({ children }: { children: ComponentChildren }): VNode {
  const add = (
    <Button look="primary" icon={Plus} href="/console/policies/new">
      {useHasRole(OWNERS) ? "New policy" : "Try a draft"}
    </Button>
  );
  return (
    <Page
      title="Policies"
      lead="Your own rules, on top of the built-in ones. The strictest wins."
      tabs={TABS}
      actions={add}
    >
      {children}
    </Page>
  );
}
