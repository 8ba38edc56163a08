import { Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { pathTo } from "../../../data/search-params.ts";
import { Card } from "../../../ui/page.tsx";
import { Empty } from "../../../ui/states.tsx";
import { PagedTable } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled } from "../../parts/cells.tsx";
import { Actor } from "../../parts/names.tsx";
import { PoliciesPage } from "./frame.tsx";

export default function DeletedPolicies(): VNode {
  return (
    <PoliciesPage>
      <Card flush>
        <PagedTable
          list="listDeletedPolicies"
          input={{}}
          href={({ id }) => pathTo("policies", id)}
          empty={
            <Empty icon={Trash2} title="No deleted policies">
              A deleted policy is listed here with its history, and can be brought back.
            </Empty>
          }
          columns={[
            {
              title: "Policy",
              kind: "main",
              cell: ({ name, actor, deletedAt }) => (
                <Titled title={<Untrusted text={name} />}>
                  Deleted by <Actor id={actor} at={deletedAt} />, <Time at={deletedAt} />
                </Titled>
              ),
            },
          ]}
        />
      </Card>
    </PoliciesPage>
  );
}
