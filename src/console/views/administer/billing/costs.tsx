import { Coins } from "lucide-preact";
import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { useQuery } from "../../../data/query.ts";
import { countOf, formatDay, formatDollars, formatNumber } from "../../../text/format.ts";
import { Card } from "../../../ui/page.tsx";
import { Stat } from "../../../ui/stat.tsx";
import { Empty, Loaded, Notice } from "../../../ui/states.tsx";
import { Table } from "../../../ui/table.tsx";
import { AgentName, logOfAgent } from "../../parts/names.tsx";
import { BillingPage } from "./frame.tsx";

type Costs = Output<"getCosts">["costs"];

export default function CostsView(): VNode {
  const query = useQuery("getCosts", {});
  return (
    <BillingPage>
      <Loaded query={query}>
        {({ costs, status }) => (
          <>
            {status === "catching_up" && <Notice>The latest decisions are still being counted.</Notice>}
            <Figures costs={costs} />
            <Card flush title="This month, by agent">
              <Table
                rows={costs.agents.toSorted((first, second) => second.used - first.used)}
                href={({ agentId }) => logOfAgent(agentId, { metered: "true", from: costs.from })}
                empty={<Empty icon={Coins} title="No decisions this month" />}
                columns={[
                  { title: "Agent", kind: "main", cell: ({ agentId }) => <AgentName id={agentId} /> },
                  { title: "Decisions drawn", kind: "number", cell: ({ used }) => formatNumber(used) },
                  {
                    title: "Model tokens",
                    kind: "number",
                    minor: true,
                    cell: ({ inputTokens, outputTokens }) => formatNumber(inputTokens + outputTokens),
                  },
                  { title: "Overage", kind: "number", cell: ({ overageCost }) => formatDollars(overageCost) },
                ]}
              />
            </Card>
          </>
        )}
      </Loaded>
    </BillingPage>
  );
}

function Figures({ costs: { month, projection } }: { costs: Costs }): VNode {
  const runsOutAt = projection?.includedRunsOutAt;
  return (
    <div class="stats">
      <Stat
        label="Overage so far"
        value={formatDollars(month.overageCost)}
        note={countOf(month.overage, "decision")}
      />
      <Stat
        label="Decisions by the month's end"
        value={projection && formatNumber(projection.decisions)}
        note="At the pace so far"
      />
      <Stat
        label="Overage by the month's end"
        value={projection && formatDollars(projection.overageCost)}
        note={runsOutAt && `Included decisions run out on ${formatDay(runsOutAt)}`}
      />
    </div>
  );
}
