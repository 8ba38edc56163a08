import { BookmarkCheck } from "lucide-preact";
import type { VNode } from "preact";
import type { Item } from "../../../../client/index.ts";
import { APPROVERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { pathTo } from "../../../data/search-params.ts";
import { Verdict } from "../../../ui/badge.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import { Card } from "../../../ui/page.tsx";
import { Allowed, Empty } from "../../../ui/states.tsx";
import { PagedTable } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import { Titled, When } from "../../parts/cells.tsx";
import { Actor, AgentName } from "../../parts/names.tsx";
import { PoliciesPage } from "./frame.tsx";
import { HEADLINES_A_PAGE, Headline } from "./headline.tsx";

export default function Remembered(): VNode {
  return (
    <PoliciesPage>
      <Allowed roles={APPROVERS} to="forget an answer">
        {null}
      </Allowed>
      <Card flush>
        <PagedTable
          list="listRemembered"
          input={{ limit: HEADLINES_A_PAGE }}
          href={({ decisionId }) => pathTo("decisions", decisionId)}
          empty={
            <Empty icon={BookmarkCheck} title="No remembered answers">
              When someone answers an approval with “Always allow”, the answer is listed here until it
              expires.
            </Empty>
          }
          columns={[
            { title: "Answer", cell: ({ decision }) => <Verdict decision={decision} /> },
            {
              title: "For repeats of",
              kind: "main",
              cell: ({ decisionId, createdBy, createdAt }) => (
                <Titled title={<Headline decisionId={decisionId} />}>
                  Answered by <Actor id={createdBy} at={createdAt} />, <Time at={createdAt} />
                </Titled>
              ),
            },
            { title: "Agent", cell: ({ decisionId }) => <AgentOf decisionId={decisionId} /> },
            { title: "Expires", minor: true, cell: ({ expiresAt }) => <When at={expiresAt} /> },
            { title: "Actions", kind: "actions", cell: (answer) => <Forget answer={answer} /> },
          ]}
        />
      </Card>
    </PoliciesPage>
  );
}

/** An answer holds only for the agent that asked. */
function AgentOf({ decisionId }: { decisionId: string }): VNode | null {
  const entry = useQuery("getLogEntry", { id: decisionId }).data?.entry;
  return entry ? <AgentName id={entry.agentId} /> : null;
}

function Forget({ answer: { id } }: { answer: Item<"listRemembered"> }): VNode {
  return (
    <Allowed roles={APPROVERS}>
      <DialogButton
        button={{ children: "Forget", small: true }}
        title="Forget this answer?"
        submit="Forget"
        look="danger"
        onSubmit={() => api.forgetRemembered({ id })}
      >
        <p>The next time, the action is judged as if nobody had answered.</p>
      </DialogButton>
    </Allowed>
  );
}
