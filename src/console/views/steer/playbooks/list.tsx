import { Workflow } from "lucide-preact";
import type { VNode } from "preact";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { pathTo } from "../../../data/search-params.ts";
import { Badge } from "../../../ui/badge.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import type { Values } from "../../../ui/form.tsx";
import { Card, Page } from "../../../ui/page.tsx";
import { Allowed, Empty, Loaded } from "../../../ui/states.tsx";
import { PagedTable } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { ActionRow } from "../../parts/action-row.tsx";
import { Titled } from "../../parts/cells.tsx";
import { NewButton, OwnersNote } from "../../parts/owner-actions.tsx";
import { PlaybookFields, planFrom } from "./fields.tsx";
import { sentenceOf } from "./steps.ts";

const CREATION = {
  title: "New playbook",
  submit: "Create",
  done: "The playbook is on.",
  onSubmit: (values: Values) => api.createPlaybook(planFrom(values)),
};

export default function Playbooks(): VNode {
  const add = (
    <NewButton {...CREATION} draft="new playbook">
      <PlaybookFields />
    </NewButton>
  );
  return (
    <Page title="Playbooks" lead="What happens on an alarm, without waiting for a person." actions={add}>
      <OwnersNote to="change playbooks" />
      <Card flush>
        <PagedTable
          list="listPlaybooks"
          input={{}}
          href={({ id }) => pathTo("playbooks", id)}
          empty={
            <Empty icon={Workflow} title="No playbooks yet">
              A playbook can open an incident, stop an agent or lower the tolerance the moment something
              happens.
            </Empty>
          }
          columns={[
            {
              title: "Playbook",
              kind: "main",
              cell: (playbook) => (
                <Titled title={<Untrusted text={playbook.name} />}>{sentenceOf(playbook)}</Titled>
              ),
            },
            {
              title: "Status",
              cell: ({ enabled }) => (enabled ? <Badge tone="good">On</Badge> : <Badge>Off</Badge>),
            },
          ]}
        />
      </Card>
      <Allowed roles={OWNERS}>
        <Templates />
      </Allowed>
    </Page>
  );
}

function Templates(): VNode {
  const query = useQuery("listPlaybookTemplates", {});
  return (
    <Card flush title="Templates">
      <Loaded query={query}>
        {({ templates }) => (
          <ul class="list">
            {templates.map((template) => (
              <ActionRow key={template.id} title={template.name} about={template.description}>
                <DialogButton
                  button={{ children: "Use", small: true, label: `Use “${template.name}”` }}
                  {...CREATION}
                >
                  <PlaybookFields plan={template} />
                </DialogButton>
              </ActionRow>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
