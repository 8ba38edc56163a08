import type { VNode } from "preact";
import { OWNERS } from "../../../platform/roles.ts";
import { api } from "../../data/api.ts";
import { useLoad } from "../../data/query.ts";
import { withParams } from "../../data/search-params.ts";
import type { ViewProps } from "../../shell/section.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/page.tsx";
import { Allowed } from "../../ui/states.tsx";
import { InputFields } from "../parts/input.tsx";
import { AgentLinks } from "../parts/names.tsx";
import { DetectionDetail } from "./detail.tsx";
import { DetectionList } from "./list.tsx";

export default function Patterns({ id }: ViewProps): VNode {
  return id ? <Pattern id={id} /> : <DetectionList kind="patterns" />;
}

function Pattern({ id }: ViewProps): VNode {
  const query = useLoad(`pattern ${id}`, async () => (await api.getPattern({ id })).pattern);
  return (
    <DetectionDetail
      kind="patterns"
      title="New pattern"
      query={query}
      update={api.updatePattern}
      facts={({ agentIds }) => ({ Agents: agentIds.length > 0 && <AgentLinks ids={agentIds} /> })}
    >
      {({ draftPolicy }) => (
        <Card
          title="A policy that would catch it"
          lead="Only a draft. It does nothing until an owner saves it."
          actions={
            <Allowed roles={OWNERS}>
              <Button href={withParams("/console/policies/new", draftPolicy)}>Open in the editor</Button>
            </Allowed>
          }
        >
          <InputFields fields={Object.entries(draftPolicy)} />
        </Card>
      )}
    </DetectionDetail>
  );
}
