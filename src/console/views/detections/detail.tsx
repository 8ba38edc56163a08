import type { ComponentChildren, VNode } from "preact";
import type { Item, LogEntry } from "../../../client/index.ts";
import { APPROVERS } from "../../../platform/roles.ts";
import { api } from "../../data/api.ts";
import { isPassing, type Query, useLoad } from "../../data/query.ts";
import { pathTo } from "../../data/search-params.ts";
import { Status } from "../../ui/badge.tsx";
import { SelectField, TextArea } from "../../ui/fields.tsx";
import { Form } from "../../ui/form.tsx";
import { Card, Facts, Page } from "../../ui/page.tsx";
import { Allowed, Empty, Loaded } from "../../ui/states.tsx";
import { Table, usePages } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { toast } from "../../ui/toast.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { ENTRY_COLUMNS, pathOfEntry } from "../parts/entries.tsx";
import { KINDS, type Kind } from "./list.tsx";

type Detection = Item<(typeof KINDS)[Kind]["list"]>;

/** Each is a request of its own. */
const DECISIONS_A_PAGE = 5;
const STATUSES = {
  open: "Open",
  acknowledged: "Acknowledged",
  resolved: "Resolved",
  dismissed: "Dismissed as harmless",
};

interface DetailProps<Found> {
  readonly kind: Kind;
  readonly title: string;
  readonly query: Query<Found>;
  readonly update: (change: {
    id: string;
    status: Detection["status"];
    note: string | undefined;
  }) => Promise<unknown>;
  readonly facts: (found: Found) => Record<string, ComponentChildren>;
  /** Cards above its decisions. */
  readonly children?: (found: Found) => ComponentChildren;
}

export function DetectionDetail<Found extends Detection>(props: DetailProps<Found>): VNode {
  const { kind, title, query, update, facts, children } = props;
  const lead = query.data && <Untrusted text={query.data.summary} />;
  return (
    <Page title={title} lead={lead} back={{ href: pathTo(kind), label: KINDS[kind].title }}>
      <Loaded query={query}>
        {(found) => (
          <div key={found.id} class="with-aside">
            <div class="stack">
              {children?.(found)}
              <Decisions ids={found.decisionIds} count={found.decisionCount} />
            </div>
            <div class="stack">
              <Card title="Details">
                <Facts
                  of={{
                    Status: <Status value={found.status} />,
                    ...facts(found),
                    "First seen": <Time at={found.firstSeenAt} exact />,
                    "Last seen": <Time at={found.lastSeenAt} exact />,
                    Note: found.note && <Untrusted text={found.note} />,
                  }}
                />
              </Card>
              <Allowed roles={APPROVERS} to="triage this">
                <Card title="Triage">
                  <Form
                    submit="Save"
                    onDone={() => toast("Saved.")}
                    onSubmit={(values) =>
                      update({
                        id: found.id,
                        status: values.text("status") as Detection["status"],
                        note: values.optional("note"),
                      })
                    }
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

/** One that is gone is left out. */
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
