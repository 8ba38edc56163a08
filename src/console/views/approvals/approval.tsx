import { ChevronLeft } from "lucide-preact";
import type { VNode } from "preact";
import type { Approval } from "../../../client/index.ts";
import { APPROVERS } from "../../../platform/roles.ts";
import { useQuery } from "../../data/query.ts";
import { pathTo } from "../../data/search-params.ts";
import { reveal } from "../../text/reveal.ts";
import type { Tone } from "../../ui/badge.tsx";
import { Allowed, Loaded, Notice } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { Note, Untrusted } from "../../ui/untrusted.tsx";
import { actionFields, InputFields } from "../parts/input.tsx";
import { Actor, AgentName } from "../parts/names.tsx";
import { Reasons } from "../parts/reasons.tsx";
import { Seen } from "../parts/seen.tsx";
import { useSessionTerms } from "../parts/session-terms.ts";
import { Timeline } from "../parts/timeline.tsx";
import { Answer } from "./answer.tsx";
import { Quorums } from "./quorums.tsx";
import { ApprovalStatus, hasLapsed } from "./status.tsx";

const EVERY_SECONDS = 10;
const STEPS_SHOWN = 10;

export function ApprovalDetail({ id, listPath }: { id: string; listPath: string }): VNode {
  const query = useQuery(
    "getApproval",
    { id },
    {
      every: ({ approval }) =>
        approval.status === "pending" || approval.claimable ? EVERY_SECONDS : undefined,
    },
  );
  return (
    <div class="stack tight">
      <a class="inbox-back" href={listPath}>
        <ChevronLeft size={16} aria-hidden />
        All approvals
      </a>
      <article class="card approval" aria-label="The approval">
        <Loaded query={query}>{({ approval }) => <Request approval={approval} listPath={listPath} />}</Loaded>
      </article>
    </div>
  );
}

/** The buttons come last, after all that should be read. */
function Request({ approval, listPath }: { approval: Approval; listPath: string }): VNode {
  const { agentId, customerId, sessionId, decisionId, facts, findings, ruleIds, status } = approval;
  // Once it is settled the session goes on, and its latest steps need not include this one.
  const steps = status === "pending" ? { sessionId, limit: STEPS_SHOWN } : { decisionId };
  return (
    <>
      <section class="stack">
        <header>
          <div class="row">
            <h2 class="grow">
              {agentId ? <AgentName id={agentId} /> : "An unnamed agent"}{" "}
              {status === "pending" ? "asks" : "asked"} to do this
            </h2>
            <ApprovalStatus approval={approval} />
          </div>
          <p class="muted small">
            Asked <Time at={approval.createdAt} />
            {customerId && [" for ", <Untrusted key="customer" text={customerId} />]}
            {status === "pending" && [" · expires ", <Time key="expiry" at={approval.expiresAt} />]}
            {" · "}
            <a href={pathTo("decisions", decisionId)}>the decision</a>
          </p>
        </header>
        <Asked approval={approval} />
      </section>
      <section class="stack">
        <h3>Why it needs a person</h3>
        {findings.length > 0 ? (
          <Reasons findings={findings} />
        ) : (
          <Untrusted text={approval.summary ?? ruleIds.join(", ")} />
        )}
      </section>
      {facts && (
        <section class="stack">
          <h3>Seen on the machine</h3>
          <Seen facts={facts} findings={findings} />
        </section>
      )}
      {sessionId && (
        <section class="approval-session">
          <h3 class="row">
            <span class="grow">{status === "pending" ? "The session so far" : "The steps around it"}</span>
            <a class="small" href={pathTo("sessions", sessionId)}>
              Open it
            </a>
          </h3>
          <Goal sessionId={sessionId} />
          <Timeline of={steps} currentId={decisionId} onlyDecisions />
        </section>
      )}
      {approval.quorums.length > 0 && <Quorums approval={approval} />}
      <section>
        {status === "pending" ? (
          <Allowed roles={APPROVERS} to="answer">
            <Answer approval={approval} nextPath={listPath} />
          </Allowed>
        ) : (
          <Outcome approval={approval} />
        )}
      </section>
    </>
  );
}

function Asked({ approval: { action, context, findings, status } }: { approval: Approval }): VNode {
  if (!action) {
    const consequence = status === "pending" ? ", so it cannot be approved here" : "";
    return (
      <Notice tone="warn">The action's text is not stored or cannot be shown whole{consequence}.</Notice>
    );
  }
  const evidence = findings.map(({ evidence }) => evidence);
  const fields = actionFields(action);
  const isDisguised = fields.flat().some((text = "") => reveal(text).some(({ kind }) => kind !== "text"));
  return (
    <>
      <InputFields fields={fields} evidence={evidence} />
      {isDisguised && (
        <Notice tone="warn">
          It holds characters that are invisible, or that look like others. They are shown in red.
        </Notice>
      )}
      {context && <Quoted label="The agent says" text={context} />}
    </>
  );
}

function Goal({ sessionId }: { sessionId: string }): VNode {
  const { goal, latestRequest } = useSessionTerms(sessionId);
  return (
    <>
      {goal && <Quoted label="Its goal" text={goal} />}
      {latestRequest && <Quoted label="The latest request" text={latestRequest} />}
    </>
  );
}

function Quoted({ label, text }: { label: string; text: string }): VNode {
  return (
    <p>
      <span class="muted">{label}:</span>{" "}
      <q>
        <Untrusted text={text} />
      </q>
    </p>
  );
}

function Claim({ approval: { claimedAt, claimable, expiresAt } }: { approval: Approval }): VNode {
  if (claimedAt) return <> The agent has claimed it.</>;
  const expiry = <Time at={expiresAt} exact />;
  if (claimable) return <> The agent has not claimed it yet, and can until {expiry}.</>;
  return <> It expired unclaimed on {expiry}, so it cannot run. The agent must ask again.</>;
}

function Outcome({ approval }: { approval: Approval }): VNode {
  const { status, resolvedBy, resolvedAt, note, reportedIn, ranAt } = approval;
  if (!resolvedBy || !resolvedAt) return <Notice>Nobody answered in time, so it cannot run.</Notice>;
  const actor = <Actor id={resolvedBy} at={resolvedAt} />;
  if (reportedIn) {
    return (
      <Notice>
        Nobody answered here. On <Time at={resolvedAt} exact />, {actor} reported that {reportedIn} ran it
        after asking its user.
      </Notice>
    );
  }
  const tones: Partial<Record<Approval["status"], Tone>> = { approved: "good", rejected: "bad" };
  return (
    <Notice tone={hasLapsed(approval) ? undefined : tones[status]}>
      It was {status} by {actor} on <Time at={resolvedAt} exact />.
      {status === "approved" && <Claim approval={approval} />}
      {approval.answers.some(({ afterReset }) => afterReset) && (
        <strong> An owner had just reset that member, and may have answered in their place.</strong>
      )}
      {ranAt && (
        <strong>
          {" "}
          It ran all the same, as the agent's key reported on <Time at={ranAt} exact />.
        </strong>
      )}
      {note && (
        <q class="block">
          <Note text={note} />
        </q>
      )}
    </Notice>
  );
}
