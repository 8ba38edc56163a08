import type { VNode } from "preact";
import type { Grant, Output } from "../../../client/index.ts";
import { useQuery } from "../../data/query.ts";
import type { ViewProps } from "../../shell/section.ts";
import { formatNumber, inWords } from "../../text/format.ts";
import { Card, Facts, Page } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { Grants } from "../parts/grants.tsx";
import { AgentLinks } from "../parts/names.tsx";
import { Timeline } from "../parts/timeline.tsx";

const EVERY_SECONDS = 10;

function paceOf({ session }: Output<"getSession">): number | undefined {
  return session.status === "open" ? EVERY_SECONDS : undefined;
}

function outOf(used: number, budget: number | null): string {
  return budget === null ? formatNumber(used) : `${formatNumber(used)} of ${formatNumber(budget)}`;
}

/** Those that it was started with. The log has them, under the account's storage setting. */
function useGrants(sessionId: string): readonly Grant[] {
  const { entries = [] } = useQuery("listLogs", { sessionId, kind: "session" }).data ?? {};
  return entries.flatMap((entry) => (entry.kind === "session" && (entry.details?.grants as Grant[])) || []);
}

export default function Session({ id }: ViewProps): VNode {
  const query = useQuery("getSession", { id }, { every: paceOf });
  const grants = useGrants(id);
  return (
    <Page
      title="Session"
      lead="One run of an agent, step by step."
      back={{ href: "/console/log?kind=session", label: "Log" }}
    >
      <div class="with-aside">
        <Card title="Timeline" flush>
          <Timeline of={{ sessionId: id }} every={query.data && paceOf(query.data)} />
        </Card>
        <Card title="Details">
          <Loaded query={query}>
            {({ session }) => (
              <Facts
                of={{
                  Status: inWords(session.status),
                  Agent: session.agentId && <AgentLinks ids={[session.agentId]} />,
                  Steps: outOf(session.steps, session.maxSteps),
                  Stopped: session.stopped,
                  Spent: outOf(session.spent, session.maxSpend),
                  Started: <Time at={session.startedAt} exact />,
                  Ended: session.endedAt && <Time at={session.endedAt} exact />,
                  Grants: grants.length > 0 && <Grants grants={grants} />,
                }}
              />
            )}
          </Loaded>
        </Card>
      </div>
    </Page>
  );
}
