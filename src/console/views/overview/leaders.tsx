import type { VNode } from "preact";
import type { Output } from "../../../client/index.ts";
import { withParams } from "../../data/search-params.ts";
import { formatNumber, inWords } from "../../text/format.ts";
import { revealAsText } from "../../text/reveal.ts";
import { Card } from "../../ui/page.tsx";
import { Empty } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { AgentName, logOfAgent } from "../parts/names.tsx";
import { VerdictBar } from "../parts/verdict-bar.tsx";

export type Summary = Output<"getOverview">["overview"];

const SHOWN = 6;

export function TopRules({ rules, from }: { rules: Summary["topRules"]; from: string }): VNode {
  return (
    <Card title="Top rules" flush>
      <Table
        rows={rules.slice(0, SHOWN)}
        href={({ ruleId }) => withParams("/console/log", { ruleId, from })}
        empty={<Empty title="No rule has fired in this period" />}
        columns={[
          {
            title: "Rule",
            kind: "main",
            cell: ({ ruleId, description }) => (
              <span class="truncate" title={revealAsText(description ?? ruleId)}>
                <Untrusted text={description?.replace(/\.$/, "") ?? inWords(ruleId)} />
              </span>
            ),
          },
          { title: "Stops", kind: "number", cell: ({ stopsCaused }) => formatNumber(stopsCaused) },
          { title: "Decisions", kind: "number", cell: ({ decisions }) => formatNumber(decisions) },
        ]}
      />
    </Card>
  );
}

export function TopAgents({ agents, from }: { agents: Summary["topAgents"]; from: string }): VNode {
  return (
    <Card title="Top agents" flush>
      <Table
        rows={agents.slice(0, SHOWN)}
        href={({ agentId }) => logOfAgent(agentId, { from })}
        empty={<Empty title="No agent has asked in this period" />}
        columns={[
          {
            title: "Agent",
            kind: "main",
            cell: ({ agentId }) => (
              <span class="truncate">
                <AgentName id={agentId} />
              </span>
            ),
          },
          { title: "Verdicts", cell: (agent) => <VerdictBar tally={agent} /> },
          { title: "Decisions", kind: "number", cell: ({ decisions }) => formatNumber(decisions) },
        ]}
      />
    </Card>
  );
}
