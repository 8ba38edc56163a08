import { Scale } from "lucide-preact";
import type { VNode } from "preact";
import { pathTo } from "../../../data/search-params.ts";
import { Badge, Verdict } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/page.tsx";
import { Empty } from "../../../ui/states.tsx";
import { PagedTable } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled, When } from "../../parts/cells.tsx";
import { OwnersNote } from "../../parts/owner-actions.tsx";
import { PoliciesPage } from "./frame.tsx";
import { MatchCount } from "./shadow.tsx";
import { ConditionSummary } from "./summary.tsx";

export default function Policies(): VNode {
  const templates = <Button href="/console/policies/templates">Start from a template</Button>;
  return (
    <PoliciesPage>
      <OwnersNote to="change policies" />
      <Card flush>
        <PagedTable
          list="listPolicies"
          input={{}}
          href={({ id }) => pathTo("policies", id)}
          empty={
            <Empty icon={Scale} title="No policies yet" action={templates}>
              The built-in rules already apply. A policy adds what only you know, such as a spending limit.
            </Empty>
          }
          columns={[
            { title: "Decision", cell: ({ decision }) => <Verdict decision={decision} /> },
            {
              title: "Policy",
              kind: "main",
              cell: ({ name, when, decision, rules }) => (
                <Titled title={<Untrusted text={name} />}>
                  <span class="sentence">
                    <ConditionSummary when={when} />
                  </span>
                  {decision === "allow" && (
                    <span class="sentence">Clears {rules?.join(", ") ?? "every rule"}</span>
                  )}
                </Titled>
              ),
            },
            {
              title: "Mode",
              cell: ({ id, mode }) =>
                mode === "shadow" ? (
                  <Titled title={<Badge>Shadow</Badge>}>
                    <MatchCount id={id} />
                  </Titled>
                ) : (
                  "Enforced"
                ),
            },
            {
              title: "Changed",
              kind: "number",
              minor: true,
              cell: ({ updatedAt }) => <When at={updatedAt} />,
            },
          ]}
        />
      </Card>
    </PoliciesPage>
  );
}
