import { Plus, Siren } from "lucide-preact";
import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { OWNERS } from "../../../platform/roles.ts";
import { api } from "../../data/api.ts";
import { pathTo } from "../../data/search-params.ts";
import { Status } from "../../ui/badge.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import { SelectField, TextArea, TextField } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Allowed, Empty } from "../../ui/states.tsx";
import { PagedTable } from "../../ui/table.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { When } from "../parts/cells.tsx";
import { OwnersNote } from "../parts/owner-actions.tsx";
import { useStatusFilter } from "../parts/status-filter.tsx";
import { PRIORITIES, type Priority } from "./priorities.ts";

const EVERY_SECONDS = 20;
const STATUSES = { open: "Open", acknowledged: "Acknowledged", resolved: "Resolved" };

export default function Incidents(): VNode {
  const { status, picker } = useStatusFilter(STATUSES);
  const actions = (
    <>
      {picker}
      <Allowed roles={OWNERS}>
        <NewIncident />
      </Allowed>
    </>
  );
  return (
    <Page title="Incidents" lead="What someone should look into." actions={actions}>
      <OwnersNote to="open an incident" />
      <Card flush>
        <PagedTable
          list="listIncidents"
          input={{ status }}
          every={EVERY_SECONDS}
          href={({ id }) => pathTo("incidents", id)}
          empty={
            <Empty icon={Siren} title={`No ${status ?? ""} incidents`}>
              <a href="/console/playbooks">Playbooks</a> open one when a detector, a contract or an SLA raises
              an alarm.
            </Empty>
          }
          columns={[
            { title: "Priority", cell: ({ priority }) => <Status value={priority} /> },
            { title: "Incident", kind: "main", cell: ({ title }) => <Untrusted text={title} /> },
            {
              title: "Agents",
              minor: true,
              cell: ({ agentIds }) => <Untrusted text={agentIds.join(", ")} />,
            },
            { title: "Status", cell: ({ status }) => <Status value={status} /> },
            {
              title: "Last seen",
              kind: "number",
              minor: true,
              cell: ({ lastSeenAt }) => <When at={lastSeenAt} />,
            },
          ]}
        />
      </Card>
    </Page>
  );
}

function NewIncident(): VNode {
  const { route } = useLocation();
  const open = async (values: Values): Promise<void> => {
    const { incident } = await api.createIncident({
      title: values.text("title"),
      priority: values.text("priority") as Priority,
      agentId: values.optional("agentId"),
      note: values.optional("note"),
    });
    route(pathTo("incidents", incident.id));
  };
  return (
    <DialogButton
      button={{ children: "New incident", icon: Plus }}
      title="New incident"
      submit="Open it"
      onSubmit={open}
    >
      <TextField name="title" label="Title" required />
      <div class="fields">
        <SelectField name="priority" label="Priority" options={PRIORITIES} initial="P2" />
        <TextField name="agentId" label="Agent" placeholder="Optional" />
      </div>
      <TextArea name="note" label="Note" placeholder="Optional" />
    </DialogButton>
  );
}
