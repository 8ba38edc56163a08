import type { VNode } from "preact";
import { inWords } from "../../../text/format.ts";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/page.tsx";
import { Empty } from "../../../ui/states.tsx";
import { PagedTable } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import { Titled } from "../../parts/cells.tsx";
import { Actor } from "../../parts/names.tsx";
import type { Draft } from "./draft.ts";
import { ConditionSummary } from "./summary.tsx";

export function PolicyHistory({ id, onLoad }: { id: string; onLoad: (version: Draft) => void }): VNode {
  return (
    <Card flush title="History">
      <PagedTable
        list="getPolicyHistory"
        input={{ id }}
        empty={<Empty title="No earlier versions are kept" />}
        columns={[
          {
            title: "Version",
            kind: "main",
            cell: ({ change, actor, at, policy }) => (
              <Titled title={policy && <ConditionSummary when={policy.when} />}>
                {inWords(change.replace("policy.", ""))} by <Actor id={actor} at={at} />, <Time at={at} />
                {policy && ` · ${inWords(policy.decision)}${policy.mode === "shadow" ? ", in shadow" : ""}`}
              </Titled>
            ),
          },
          {
            title: "Actions",
            kind: "actions",
            cell: ({ policy }) =>
              policy && (
                <Button small onClick={() => onLoad(policy)}>
                  Load
                </Button>
              ),
          },
        ]}
      />
    </Card>
  );
}
