import { Siren } from "lucide-preact";
import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import type { Item } from "../../../client/index.ts";
import { capitalized } from "../../../platform/wording.ts";
import { api } from "../../data/api.ts";
import { useQuery } from "../../data/query.ts";
import { pathTo } from "../../data/search-params.ts";
import { Status } from "../../ui/badge.tsx";
import { SelectField, TextArea, TextField } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Meter } from "../../ui/stat.tsx";
import { Empty } from "../../ui/states.tsx";
import { type Column, PAGE_SIZE, PagedTable, Table } from "../../ui/table.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { AgentField } from "../parts/agent-field.tsx";
import { When } from "../parts/cells.tsx";
import { AgentName } from "../parts/names.tsx";
import { NewButton, OwnersNote } from "../parts/owner-actions.tsx";
import { useStatusFilter } from "../parts/status-filter.tsx";
import { PRIORITIES, type Priority } from "./priorities.ts";

const EVERY_SECONDS = 20;
const STATUSES = { open: "Open", acknowledged: "Acknowledged", resolved: "Resolved", dismissed: "Dismissed" };

/** Each type of item has a tab. Its path also begins the address of each item. */
const TYPES = {
  incident: {
    path: "incidents",
    title: "Incidents",
    lead: "An attack, a violated SLA, a broken contract, a playbook or a person opens one.",
  },
  anomaly: { path: "anomalies", title: "Anomalies", lead: "An agent departs from its own habits." },
  campaign: {
    path: "campaigns",
    title: "Campaigns",
    lead: "Stopped actions of several agents or sessions share a host, a recipient or a payload.",
  },
  pattern: {
    path: "patterns",
    title: "New patterns",
    lead: "Similar inputs that no rule names keep being stopped or flagged.",
  },
};
const ALL = {
  path: "inbox",
  title: "All",
  lead: "The incidents and detections that someone should look into.",
};
const TABS = Object.fromEntries(
  [ALL, ...Object.values(TYPES)].map(({ path, title }) => [pathTo(path), title]),
);

type Type = keyof typeof TYPES;

const COLUMNS: Column<Item<"listInbox">>[] = [
  {
    title: "Kind",
    cell: ({ type, priority }) => (priority ? <Status value={priority} /> : capitalized(type)),
  },
  { title: "What happened", kind: "main", cell: ({ title }) => <Untrusted text={title} /> },
  { title: "Agents", minor: true, cell: ({ agentIds }) => <Untrusted text={agentIds.join(", ")} /> },
  { title: "Status", cell: ({ status }) => <Status value={status} /> },
  { title: "Last seen", kind: "number", minor: true, cell: ({ lastSeenAt }) => <When at={lastSeenAt} /> },
];

export default function Inbox(): VNode {
  const { path } = useLocation();
  const type = (Object.keys(TYPES) as Type[]).find((each) => path === pathTo(TYPES[each].path));
  const { status, picker } = useStatusFilter(STATUSES);
  const actions = (
    <>
      {picker}
      <NewIncident />
    </>
  );
  return (
    <Page title="Inbox" lead={(type ? TYPES[type] : ALL).lead} tabs={TABS} actions={actions}>
      {type === "incident" && <OwnersNote to="open an incident" />}
      <Card flush>
        <PagedTable
          list="listInbox"
          input={{ type, status }}
          every={EVERY_SECONDS}
          href={({ type, id }) => pathTo(TYPES[type].path, id)}
          empty={
            <Empty
              icon={Siren}
              title={`No ${status ?? ""} ${type ? TYPES[type].title.toLowerCase() : "items"}`}
            />
          }
          columns={COLUMNS}
        />
      </Card>
      {type === "anomaly" && <Learning />}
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
    <NewButton title="New incident" submit="Open it" draft="new incident" onSubmit={open}>
      <TextField name="title" label="Title" required />
      <div class="fields">
        <SelectField name="priority" label="Priority" options={PRIORITIES} initial="P2" />
        <AgentField placeholder="Optional" />
      </div>
      <TextArea name="note" label="Note" placeholder="Optional" />
    </NewButton>
  );
}

function Learning(): VNode | null {
  const { learning = [] } = useQuery("listAnomalies", { limit: PAGE_SIZE }).data ?? {};
  if (learning.length === 0) return null;
  return (
    <Card
      title="Still learning"
      lead="These agents have not done enough yet for their habits to be known."
      flush
    >
      <Table
        rows={learning}
        empty={null}
        columns={[
          { title: "Agent", cell: ({ agentId }) => <AgentName id={agentId} /> },
          {
            title: "Progress",
            kind: "main",
            cell: ({ decisions, needed }) => (
              <Meter label="Decisions seen" value={decisions} max={decisions + needed} tone="neutral" />
            ),
          },
          {
            title: "Decisions",
            kind: "number",
            cell: ({ decisions, needed }) => `${decisions} of ${decisions + needed}`,
          },
        ]}
      />
    </Card>
  );
}
