import type { VNode } from "preact";
import type { EventKind } from "../../../client/index.ts";
import { OWNERS } from "../../../platform/roles.ts";
import { capitalized } from "../../../platform/wording.ts";
import { api } from "../../data/api.ts";
import { useQuery } from "../../data/query.ts";
import { pathTo } from "../../data/search-params.ts";
import type { ViewProps } from "../../shell/section.ts";
import { happeningOf } from "../../text/events.ts";
import { Status } from "../../ui/badge.tsx";
import { TextArea } from "../../ui/fields.tsx";
import { Form } from "../../ui/form.tsx";
import { Card, Facts, Page } from "../../ui/page.tsx";
import { Allowed, Loaded } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { Note, Untrusted } from "../../ui/untrusted.tsx";
import { Actor, AgentLinks } from "../parts/names.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { type Incident, Steps } from "./incident-steps.tsx";
import { StoppedAgents } from "./stopped-agents.tsx";

const EVERY_SECONDS = 30;

/** The triggers whose subject has a page. */
const SUBJECTS: Partial<Record<EventKind, { words: string; pathOf: (id: string) => string }>> = {
  "attack.campaign_detected": { words: "A campaign", pathOf: (id) => pathTo("campaigns", id) },
  "zero_day.discovered": { words: "A new pattern", pathOf: (id) => pathTo("patterns", id) },
  "sla.violated": { words: "A violated SLA", pathOf: () => pathTo("slas") },
  "sla.at_risk": { words: "An SLA at risk", pathOf: () => pathTo("slas") },
  "contract.violation": { words: "A broken contract", pathOf: () => pathTo("contracts") },
};

export default function IncidentView({ id }: ViewProps): VNode {
  const query = useQuery("getIncident", { id }, { every: EVERY_SECONDS });
  const incident = query.data?.incident;
  const cause = useHeadline(incident);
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
              <StoppedAgents ids={incident.stoppedAgentIds} />
              <Notes incident={incident} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

/** A campaign and a pattern go on growing after their event. */
function useHeadline(incident: Incident | undefined): string | undefined {
  const { trigger, subjectId, timeline = [] } = incident ?? {};
  const subject = { id: subjectId ?? "" };
  const isCampaign = trigger === "attack.campaign_detected";
  const isPattern = trigger === "zero_day.discovered";
  const { campaign } =
    useQuery("getCampaign", subject, { skip: !isCampaign, every: EVERY_SECONDS }).data ?? {};
  const { pattern } = useQuery("getPattern", subject, { skip: !isPattern, every: EVERY_SECONDS }).data ?? {};
  return (campaign ?? pattern ?? timeline.findLast(({ summary }) => summary))?.summary ?? undefined;
}

function Cause({ incident: { trigger, subjectId, timeline } }: { incident: Incident }): VNode {
  const subject = trigger && SUBJECTS[trigger];
  if (subject && subjectId) return <a href={subject.pathOf(subjectId)}>{subject.words}</a>;
  if (trigger) return <>{capitalized(happeningOf(trigger))}</>;
  const opening = timeline.find(({ type }) => type === "opened");
  return opening ? <Actor id={opening.actor} at={opening.at} /> : <>A person</>;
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
          <Note text={text} />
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
          draft={`note ${id}`}
          onSubmit={(values) => api.updateIncident({ id, note: values.text("note") })}
        >
          <TextArea name="note" label="What you found or did" required />
        </Form>
      </Allowed>
    </Card>
  );
}
