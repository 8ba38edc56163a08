import type { ComponentChildren, VNode } from "preact";
import type { Item, LogEntry } from "../../../client/index.ts";
import { APPROVERS, OWNERS } from "../../../platform/roles.ts";
import { api } from "../../data/api.ts";
import { isPassing, useLoad } from "../../data/query.ts";
import { pathTo, withParams } from "../../data/search-params.ts";
import type { ViewProps } from "../../shell/section.ts";
import { formatPercent } from "../../text/format.ts";
import { Status } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { SelectField, TextArea } from "../../ui/fields.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { Card, Facts, Page } from "../../ui/page.tsx";
import { Allowed, Empty, Loaded } from "../../ui/states.tsx";
import { Table, usePages } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { toast } from "../../ui/toast.tsx";
import { Note, Untrusted } from "../../ui/untrusted.tsx";
import { ENTRY_COLUMNS, pathOfEntry } from "../parts/entries.tsx";
import { InputFields } from "../parts/input.tsx";
import { AgentLinks } from "../parts/names.tsx";

type Anomaly = Item<"listAnomalies">;
type Detection = Item<"listAnomalies" | "listCampaigns" | "listPatterns">;

/** Few, since each takes a request. */
const DECISIONS_A_PAGE = 5;
const STATUSES = {
  open: "Open",
  acknowledged: "Acknowledged",
  resolved: "Resolved",
  dismissed: "Dismissed as harmless",
};

const TITLES: Record<Anomaly["kind"], string> = {
  stop_share: "Stopped more often than usual",
  request_rate: "Asking faster than usual",
  new_effect: "A risky effect for the first time",
  new_host: "A host for the first time",
};

/** A detection, with what its type adds to the page. */
interface Shown {
  readonly found: Detection;
  readonly title: string;
  readonly facts: Record<string, ComponentChildren>;
  readonly card?: VNode;
}

interface DetailProps extends ViewProps {
  readonly load: (id: string) => Promise<Shown>;
  readonly update: (change: {
    id: string;
    status: Detection["status"];
    note: string;
    expected: Record<string, unknown>;
  }) => Promise<unknown>;
}

export const AnomalyView = ({ id }: ViewProps): VNode => (
  <Detail id={id} load={loadAnomaly} update={api.updateAnomaly} />
);
export const CampaignView = ({ id }: ViewProps): VNode => (
  <Detail id={id} load={loadCampaign} update={api.updateCampaign} />
);
export const PatternView = ({ id }: ViewProps): VNode => (
  <Detail id={id} load={loadPattern} update={api.updatePattern} />
);

async function loadAnomaly(id: string): Promise<Shown> {
  const { anomaly } = await api.getAnomaly({ id });
  const facts = {
    Agent: anomaly.agentId ? <AgentLinks ids={[anomaly.agentId]} /> : "Unnamed",
    Observed: shareOf(anomaly, anomaly.observed),
    Usual: shareOf(anomaly, anomaly.usual),
    New: anomaly.subjects.length > 0 && <Untrusted text={anomaly.subjects.join(", ")} />,
  };
  return { found: anomaly, title: TITLES[anomaly.kind], facts };
}

/** A burst lasts moments, so its rate for a minute would mislead. Its summary has the count and the time. */
function shareOf({ kind }: Anomaly, value: number | null): string | undefined {
  return kind === "stop_share" && value !== null ? `${formatPercent(value)} stopped` : undefined;
}

async function loadCampaign(id: string): Promise<Shown> {
  const { campaign } = await api.getCampaign({ id });
  const sessions = campaign.sessionIds.map((sessionId, index) => (
    <a key={sessionId} class="block" href={pathTo("sessions", sessionId)}>
      Session {index + 1}
    </a>
  ));
  const card = (
    <Card title="What they share">
      <InputFields fields={campaign.shared.map(({ kind, value }) => [kind, value])} />
    </Card>
  );
  return { found: campaign, title: "Campaign", facts: { Sessions: sessions.length > 0 && sessions }, card };
}

async function loadPattern(id: string): Promise<Shown> {
  const { pattern } = await api.getPattern({ id });
  const edit = (
    <Allowed roles={OWNERS}>
      <Button href={withParams("/console/policies/new", pattern.draftPolicy)}>Open in the editor</Button>
    </Allowed>
  );
  const card = (
    <Card
      title="A policy that would catch it"
      lead="Only a draft. It does nothing until an owner saves it."
      actions={edit}
    >
      <InputFields fields={Object.entries(pattern.draftPolicy)} />
    </Card>
  );
  return { found: pattern, title: "New pattern", facts: {}, card };
}

function Detail({ id, load, update }: DetailProps): VNode {
  const query = useLoad(`detection ${id}`, () => load(id));
  const lead = query.data && <Untrusted text={query.data.found.summary} />;
  const save = (values: Values): Promise<unknown> =>
    update({
      id,
      ...values.withExpected({
        status: values.text("status") as Detection["status"],
        note: values.text("note").trim(),
      }),
    });
  return (
    <Page
      title={query.data?.title ?? "Detection"}
      lead={lead}
      back={{ href: pathTo("inbox"), label: "Inbox" }}
    >
      <Loaded query={query}>
        {({ found, facts, card }) => (
          <div class="with-aside">
            <div class="stack">
              {card}
              <Decisions ids={found.decisionIds} count={found.decisionCount} />
            </div>
            <div class="stack">
              <Card title="Details">
                <Facts
                  of={{
                    Status: <Status value={found.status} />,
                    Agents: "agentIds" in found && found.agentIds.length > 0 && (
                      <AgentLinks ids={found.agentIds} />
                    ),
                    ...facts,
                    "First seen": <Time at={found.firstSeenAt} exact />,
                    "Last seen": <Time at={found.lastSeenAt} exact />,
                    Note: found.note && <Note text={found.note} />,
                  }}
                />
              </Card>
              <Allowed roles={APPROVERS} to="triage this">
                <Card title="Triage">
                  <Form
                    submit="Save"
                    edits={found}
                    draft={`triage ${id}`}
                    onDone={() => toast("Saved.")}
                    onSubmit={save}
                  >
                    <SelectField name="status" label="Status" options={STATUSES} initial={found.status} />
                    <TextArea name="note" label="Note" initial={found.note} />
                  </Form>
                </Card>
              </Allowed>
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

/** Leaves out those that are no longer kept. */
async function entriesOf(ids: readonly string[]): Promise<LogEntry[]> {
  const read = (id: string): Promise<LogEntry[]> =>
    api.getLogEntry({ id }).then(
      ({ entry }) => [entry],
      (error: unknown) => (isPassing(error) ? Promise.reject(error) : []),
    );
  return (await Promise.all(ids.map(read))).flat();
}

function Decisions({ ids, count }: { ids: readonly string[]; count: number }): VNode {
  const { shown, pager } = usePages(ids, DECISIONS_A_PAGE);
  const query = useLoad(`entries ${shown}`, () => entriesOf(shown));
  return (
    <Card
      title="The decisions behind it"
      lead={count > ids.length && `${ids.length} of the ${count} are listed.`}
      flush
    >
      <Loaded query={query}>
        {(entries) => (
          <Table
            rows={entries}
            columns={ENTRY_COLUMNS}
            href={pathOfEntry}
            empty={<Empty title="They are no longer kept" />}
          />
        )}
      </Loaded>
      {pager}
    </Card>
  );
}
