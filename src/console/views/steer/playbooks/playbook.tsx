import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import type { Item } from "../../../../client/index.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { pathTo } from "../../../data/search-params.ts";
import type { ViewProps } from "../../../shell/section.ts";
import { occasionOf } from "../../../text/events.ts";
import { Status } from "../../../ui/badge.tsx";
import { ActionButton } from "../../../ui/button.tsx";
import { Card, Page } from "../../../ui/page.tsx";
import { Allowed, Empty, Loaded, Notice } from "../../../ui/states.tsx";
import { PagedTable } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled, When } from "../../parts/cells.tsx";
import { AgentLinks } from "../../parts/names.tsx";
import { DeleteButton, EditButton } from "../../parts/owner-actions.tsx";
import { PlaybookFields, planFrom } from "./fields.tsx";
import { STEPS, sentenceOf } from "./steps.ts";

const BACK = { href: "/console/playbooks", label: "Playbooks" };
const EVERY_SECONDS = 20;

export default function PlaybookView({ id }: ViewProps): VNode {
  const query = useQuery("getPlaybook", { id });
  const playbook = query.data?.playbook;
  return (
    <Page
      title={playbook?.name ?? "Playbook"}
      lead={playbook && sentenceOf(playbook)}
      back={BACK}
      actions={playbook && <Actions playbook={playbook} />}
    >
      <Loaded query={query}>
        {({ playbook: { enabled } }) => (
          <>
            {!enabled && <Notice>This playbook is off. Events pass it by.</Notice>}
            <Runs id={id} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Actions({ playbook }: { playbook: Item<"listPlaybooks"> }): VNode {
  const { route } = useLocation();
  const { id, enabled } = playbook;
  const name = `“${playbook.name}”`;
  return (
    <Allowed roles={OWNERS}>
      <ActionButton action={() => api.updatePlaybook({ id, enabled: !enabled })}>
        {enabled ? "Turn off" : "Turn on"}
      </ActionButton>
      <EditButton
        name={name}
        edits={playbook}
        draft={id}
        onSubmit={(values) => api.updatePlaybook({ id, ...values.withExpected(planFrom(values)) })}
      >
        <PlaybookFields plan={playbook} />
      </EditButton>
      <DeleteButton name={name} onDelete={() => api.deletePlaybook({ id }).then(() => route(BACK.href))}>
        What it has done is not undone: an agent that it stopped stays stopped.
      </DeleteButton>
    </Allowed>
  );
}

function Runs({ id }: { id: string }): VNode {
  return (
    <Card flush title="Runs">
      <PagedTable
        list="listPlaybookRuns"
        input={{ id }}
        every={EVERY_SECONDS}
        empty={<Empty title="It has not run yet">Each run is listed here, with what each step did.</Empty>}
        columns={[
          {
            title: "Run",
            kind: "main",
            cell: (run) => (
              <div class="stack tight">
                <div>
                  <Occasion run={run} />
                </div>
                <Outcomes steps={run.steps} />
              </div>
            ),
          },
          { title: "Started", minor: true, cell: ({ startedAt }) => <When at={startedAt} /> },
          { title: "Status", minor: true, cell: ({ status }) => <Status value={status} /> },
        ]}
      />
    </Card>
  );
}

function Occasion({ run: { agentIds, summary, trigger } }: { run: Item<"listPlaybookRuns"> }): VNode {
  return (
    <Titled title={agentIds.length > 0 ? <AgentLinks ids={agentIds} /> : "No agent is named"}>
      <Untrusted text={summary ?? occasionOf(trigger)} />
    </Titled>
  );
}

function Outcomes({ steps }: Pick<Item<"listPlaybookRuns">, "steps">): VNode {
  return (
    <ol class="stack tight">
      {steps.map(({ type, outcome, detail, incidentId }, index) => (
        <li key={index}>
          <Titled
            title={
              <>
                {incidentId ? <a href={pathTo("incidents", incidentId)}>{STEPS[type]}</a> : STEPS[type]}{" "}
                {outcome !== "done" && <Status value={outcome} />}
              </>
            }
          >
            <Untrusted text={detail} />
          </Titled>
        </li>
      ))}
    </ol>
  );
}
