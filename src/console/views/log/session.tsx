import type { VNode } from "preact";
import type { Grant, Output } from "../../../client/index.ts";
import { useQuery } from "../../data/query.ts";
import type { ViewProps } from "../../shell/section.ts";
import { formatAmount, formatNumber, inWords } from "../../text/format.ts";
import { Card, Facts, Page } from "../../ui/page.tsx";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";
import { PagedTable } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { ENTRY_COLUMNS, pathOfEntry } from "../parts/entries.tsx";
import { Grants } from "../parts/grants.tsx";
import { AgentLinks } from "../parts/names.tsx";
import { useSessionTerms } from "../parts/session-terms.ts";
import { Timeline } from "../parts/timeline.tsx";
import { backToLog } from "./address.ts";

type Counts = Output<"getSession">["session"];

const EVERY_SECONDS = 10;
const STOPS_SHOWN = 5;
const STOP_COLUMNS = ENTRY_COLUMNS.filter(({ title }) => title !== "Agent or person");

function paceOf({ session }: Output<"getSession">): number | undefined {
  return session.status === "open" ? EVERY_SECONDS : undefined;
}

function outOf(used: number, budget: number | null, format: (value: number) => string): string {
  return budget === null ? format(used) : `${format(used)} of ${format(budget)}`;
}

export default function Session({ id }: ViewProps): VNode {
  const query = useQuery("getSession", { id }, { every: paceOf });
  const every = query.data && paceOf(query.data);
  const { goal, latestRequest, grants } = useSessionTerms(id, every);
  return (
    <Page title="Session" lead="One run of an agent, step by step." back={backToLog()}>
      <div class="with-aside">
        <div class="stack">
          {(goal || latestRequest) && (
            <Card title="What it was asked to do">
              <Facts
                of={{
                  Goal: goal && <Untrusted text={goal} />,
                  "Latest request": latestRequest && <Untrusted text={latestRequest} />,
                }}
              />
            </Card>
          )}
          <Card title="Stopped steps" flush>
            <PagedTable
              list="listLogs"
              input={{ sessionId: id, stopped: "true", limit: STOPS_SHOWN }}
              every={every}
              columns={STOP_COLUMNS}
              href={pathOfEntry}
              empty={<Empty title="No step was stopped" />}
            />
          </Card>
          <Card title="Timeline" lead="The first page has the latest steps." flush>
            <Timeline of={{ sessionId: id }} every={every} />
          </Card>
        </div>
        <Card title="Details">
          <Loaded query={query}>{({ session }) => <Details session={session} grants={grants} />}</Loaded>
        </Card>
      </div>
    </Page>
  );
}

function Details({ session, grants }: { session: Counts; grants: readonly Grant[] }): VNode {
  return (
    <>
      <Facts
        of={{
          Status: inWords(session.status),
          Agent: session.agentId && <AgentLinks ids={[session.agentId]} />,
          Steps: outOf(session.steps, session.maxSteps, formatNumber),
          Stopped: session.stopped,
          Spent: outOf(session.spent, session.maxSpend, formatAmount),
          Started: <Time at={session.startedAt} exact />,
          Ended: session.endedAt && <Time at={session.endedAt} exact />,
          Grants: grants.length > 0 && <Grants grants={grants} />,
        }}
      />
      {session.truncated && (
        <Notice>It is too long to count whole, so these tell only of its first part.</Notice>
      )}
      {session.lacksText && (
        <Notice>Some of its text is not stored, so its budgets and what it spent may be missing here.</Notice>
      )}
    </>
  );
}
