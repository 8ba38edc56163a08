import type { VNode } from "preact";
import type { LogEntry } from "../../../client/index.ts";
import { useQuery } from "../../data/query.ts";
import { pathTo, withParams } from "../../data/search-params.ts";
import type { ViewProps } from "../../shell/section.ts";
import { type DecisionEntry, fieldsOf, headlineOf, observedStopOf, reasonIn } from "../../text/action.ts";
import { formatNumber, inWords } from "../../text/format.ts";
import { Badge, Verdict } from "../../ui/badge.tsx";
import { Card, Facts, Page } from "../../ui/page.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { titleOfActivity } from "../parts/entries.tsx";
import { InputFields, inputFields } from "../parts/input.tsx";
import { Actor, AgentLinks } from "../parts/names.tsx";
import { Reasons } from "../parts/reasons.tsx";
import { Seen } from "../parts/seen.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { ExceptionButton } from "../steer/policies/exception.tsx";
import { backToLog } from "./address.ts";
import { Feedback } from "./feedback.tsx";
import { OtherOutcomes } from "./other-outcomes.tsx";
import { Proof } from "./proof.tsx";

const TITLES = { allow: "Allowed", review: "Sent for review", deny: "Denied" };

/** A decision, or any other entry of the ledger. */
export default function Entry({ id }: ViewProps): VNode {
  const query = useQuery("getLogEntry", { id });
  const entry = query.data?.entry;
  if (entry?.kind === "decision") return <Decision entry={entry} />;
  return (
    <Page title={entry ? titleOfActivity(entry) : "Decision"} back={backToLog()}>
      <Loaded query={query}>{() => entry && <Activity entry={entry} />}</Loaded>
    </Page>
  );
}

function Decision({ entry }: { entry: DecisionEntry }): VNode {
  const { id, decision, summary, facts, findings = [], effects = [], ruleIds } = entry;
  const lead = summary && <Untrusted text={reasonIn(summary)} />;
  const stop = observedStopOf(entry);
  const actions = (
    <>
      {(stop || decision !== "allow") && <ExceptionButton decisionId={id} />}
      <Feedback entry={entry} />
    </>
  );
  return (
    <Page
      title={stop ? "Allowed in observe mode" : TITLES[decision]}
      back={backToLog()}
      lead={lead}
      actions={actions}
    >
      <div class="with-aside">
        <div class="stack">
          <Card title="What was asked">
            <Asked entry={entry} />
          </Card>
          {ruleIds.length > 0 && (
            <Card title="Reasons">
              {findings.length > 0 ? (
                <Reasons findings={findings} detailed />
              ) : (
                <code>{ruleIds.join(", ")}</code>
              )}
            </Card>
          )}
          {facts && (
            <Card title="Seen on the machine">
              <Seen facts={facts} findings={findings} />
            </Card>
          )}
          <OtherOutcomes entry={entry} />
          {effects.length > 0 && <Effects effects={effects} />}
          <Card title="Before and after" flush>
            <Timeline of={{ decisionId: id }} currentId={id} />
          </Card>
        </div>
        <div class="stack">
          <Card title="Details">
            <Facts
              of={{
                Verdict: <Verdict decision={decision} />,
                "If enforced": stop && <Verdict decision={stop} />,
                Risk: `${inWords(entry.riskLevel)}, ${entry.riskScore} of 100`,
                ...factsOf(entry),
                Channel: entry.input?.kind === "content" ? entry.input.channel : undefined,
                Approval: entry.approvalId && (
                  <a href={pathTo("approvals", entry.approvalId)}>Open the approval</a>
                ),
                "Judged in": `${formatNumber(entry.durationMs)} ms`,
              }}
            />
          </Card>
          <Proof entry={entry} />
        </div>
      </div>
    </Page>
  );
}

function factsOf({
  at,
  agentId,
  customerId,
  sessionId,
  actor,
}: LogEntry): Record<string, VNode | "" | undefined> {
  return {
    Time: <Time at={at} exact />,
    Agent: agentId && <AgentLinks ids={[agentId]} />,
    Customer: customerId && (
      <a href={withParams("/console/log", { customerId })}>
        <Untrusted text={customerId} />
      </a>
    ),
    "Sent by": <Actor id={actor} at={at} />,
    Session: sessionId && <a href={pathTo("sessions", sessionId)}>Open the session</a>,
  };
}

function Asked({ entry }: { entry: DecisionEntry }): VNode {
  const { input, messages, excerpt, findings = [] } = entry;
  const evidence = findings.map(({ evidence }) => evidence);
  if (input) {
    return (
      <>
        <EarlierMessages messages={messages} />
        <InputFields
          fields={inputFields(input)}
          evidence={findings.map(({ span, evidence }) => span ?? evidence)}
        />
      </>
    );
  }
  if (!excerpt) return <Notice>{whyNoText(entry)}</Notice>;
  return (
    <>
      <Notice>It was too large to keep. This is how it starts.</Notice>
      <InputFields fields={[["start", excerpt]]} evidence={evidence} />
    </>
  );
}

function EarlierMessages({ messages = [] }: Pick<DecisionEntry, "messages">): VNode | null {
  const latest = messages.findLast((piece) => "decisionId" in piece);
  if (!latest) return null;
  return (
    <Notice>
      The whole conversation was judged. Only its new messages are shown here, and the others with{" "}
      <a href={pathTo("decisions", latest.decisionId)}>earlier decisions</a>.
    </Notice>
  );
}

function whyNoText({ erased, textOmitted }: LogEntry): string {
  if (erased) return "Its text has been erased.";
  if (textOmitted) return "Its text was not stored: the plan's storage for that day was used up.";
  return "The account was not storing text at the time.";
}

function Effects({ effects }: { effects: NonNullable<DecisionEntry["effects"]> }): VNode {
  const distinct = new Map(
    effects.map((effect) => [[effect.kind, effect.target, effect.reach, effect.reversible].join(), effect]),
  );
  return (
    <Card title="What it would do" flush>
      <Table
        rows={[...distinct.values()]}
        empty={null}
        columns={[
          { title: "Effect", cell: ({ kind }) => inWords(kind) },
          { title: "Target", kind: "main", cell: ({ target }) => <Untrusted code text={target} /> },
          { title: "Reach", minor: true, cell: ({ reach }) => inWords(reach) },
          {
            title: "Reversible",
            cell: ({ reversible }) => (reversible ? "Yes" : <Badge tone="warn">No</Badge>),
          },
        ]}
      />
    </Card>
  );
}

function Activity({ entry }: { entry: Exclude<LogEntry, DecisionEntry> }): VNode {
  const { kind, subjectId, aboutAction, aboutDecisionId, correctDecision, details = {} } = entry;
  const fields = fieldsOf(details);
  return (
    <div class="with-aside">
      <Card title="Details">
        <Facts
          of={{
            ...factsOf(entry),
            About: /^(?:mem|key|login)_/.test(subjectId) ? (
              <Actor id={subjectId} at={entry.at} />
            ) : (
              <Untrusted code text={subjectId} />
            ),
            Action: aboutAction && <Untrusted code text={headlineOf(aboutAction)} />,
            Approval: kind === "approval" && <a href={pathTo("approvals", subjectId)}>Open the approval</a>,
            Incident: subjectId.startsWith("inc_") && (
              <a href={pathTo("incidents", subjectId)}>Open the incident</a>
            ),
            Decision: aboutDecisionId && <a href={pathTo("decisions", aboutDecisionId)}>Open the decision</a>,
            "Should have been": correctDecision && <Verdict decision={correctDecision} />,
          }}
        />
        {entry.textOmitted && <Notice>{whyNoText(entry)}</Notice>}
        {fields.length > 0 && <InputFields fields={fields} />}
      </Card>
      <Proof entry={entry} />
    </div>
  );
}
