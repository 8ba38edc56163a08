import type { VNode } from "preact";
import type { EventKind, Output } from "../../../client/index.ts";
import { OWNERS } from "../../../platform/roles.ts";
import { api } from "../../data/api.ts";
import { useQuery } from "../../data/query.ts";
import { pathTo } from "../../data/search-params.ts";
import type { ViewProps } from "../../shell/section.ts";
import { inWords } from "../../text/format.ts";
import { Status } from "../../ui/badge.tsx";
import { ActionButton } from "../../ui/button.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import { SelectField, TextArea, TextField } from "../../ui/fields.tsx";
import { Form } from "../../ui/form.tsx";
import { Card, Facts, Page } from "../../ui/page.tsx";
import { Allowed, Loaded } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { Actor, AgentLinks } from "../parts/names.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { PRIORITIES, type Priority } from "./priorities.ts";

type Incident = Output<"getIncident">["incident"];

const EVERY_SECONDS = 30;

/** The triggers whose subject has a page. */
const SUBJECTS: Partial<Record<EventKind, { view: string; words: string }>> = {
  "attack.campaign_detected": { view: "campaigns", words: "A campaign" },
  "zero_day.discovered": { view: "patterns", words: "A new pattern" },
};

export default function IncidentView({ id }: ViewProps): VNode {
  const query = useQuery("getIncident", { id }, { every: EVERY_SECONDS });
  const incident = query.data?.incident;
  const cause = incident?.timeline.findLast(({ summary }) => summary)?.summary;
  const actions = incident && (
    <Allowed roles={OWNERS}>
      <Steps incident={incident} />
    </Allowed>
  );
  return (
    <Page
      title={incident?.title ?? "Incident"}
      lead={cause && <Untrusted text={cause} />}
      back={{ href: pathTo("inbox"), label: "Inbox" }}
      actions={actions}
    >
      <Loaded query={query}>
        {({ incident }) => (
          <div class="with-aside">
            <Card title="Timeline" flush>
              <Timeline of={{ incidentId: id }} every={EVERY_SECONDS} />
            </Card>
            <div class="stack">
              <Details incident={incident} />
              <Notes incident={incident} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Steps({ incident: { id, status, title, priority } }: { incident: Incident }): VNode {
  const moveTo = (next: Incident["status"]) => () => api.updateIncident({ id, status: next });
  const isResolved = status === "resolved";
  return (
    <>
      <DialogButton
        button={{ children: "Edit", look: "quiet" }}
        title="Edit the incident"
        submit="Save"
        onSubmit={(values) =>
          api.updateIncident({
            id,
            title: values.text("title"),
            priority: values.text("priority") as Priority,
          })
        }
      >
        <TextField name="title" label="Title" initial={title} required />
        <SelectField name="priority" label="Priority" options={PRIORITIES} initial={priority} />
      </DialogButton>
      {status === "open" && <ActionButton action={moveTo("acknowledged")}>Acknowledge</ActionButton>}
      <ActionButton look={isResolved ? "plain" : "primary"} action={moveTo(isResolved ? "open" : "resolved")}>
        {isResolved ? "Reopen" : "Resolve"}
      </ActionButton>
    </>
  );
}

function Cause({ incident: { trigger, subjectId } }: { incident: Incident }): VNode {
  const subject = trigger && SUBJECTS[trigger];
  if (subject && subjectId) return <a href={pathTo(subject.view, subjectId)}>{subject.words}</a>;
  return <>{trigger ? inWords(trigger) : "A person"}</>;
}

function Details({ incident }: { incident: Incident }): VNode {
  const { status, priority, agentIds, occurrences, createdAt, lastSeenAt, resolvedAt } = incident;
  return (
    <Card title="Details">
      <Facts
        of={{
          Status: <Status value={status} />,
          Priority: <Status value={priority} />,
          "Raised by": <Cause incident={incident} />,
          Agents: agentIds.length > 0 && <AgentLinks ids={agentIds} />,
          Opened: <Time at={createdAt} exact />,
          Repeats: occurrences > 1 && [`${occurrences - 1}, the last `, <Time key="last" at={lastSeenAt} />],
          Resolved: resolvedAt && <Time at={resolvedAt} exact />,
        }}
      />
    </Card>
  );
}

function Notes({ incident: { id, notes } }: { incident: Incident }): VNode {
  return (
    <Card title="Notes">
      {notes.map(({ at, actor, text }, index) => (
        <div key={index}>
          <Untrusted text={text} />
          <p class="muted small">
            <Actor id={actor} at={at} />, <Time at={at} />
          </p>
        </div>
      ))}
      <Allowed roles={OWNERS} to="change an incident">
        <Form
          submit="Add note"
          look="plain"
          resets
          onSubmit={(values) => api.updateIncident({ id, note: values.text("note") })}
        >
          <TextArea name="note" label="What you found or did" required />
        </Form>
      </Allowed>
    </Card>
  );
}
