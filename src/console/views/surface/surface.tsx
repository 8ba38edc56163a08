import { Network } from "lucide-preact";
import type { VNode } from "preact";
import type { Output } from "../../../client/index.ts";
import { useQuery } from "../../data/query.ts";
import { oneOf, useSearchParams, withParams } from "../../data/search-params.ts";
import { formatNumber, inWords } from "../../text/format.ts";
import { Badge } from "../../ui/badge.tsx";
import { Segmented } from "../../ui/choice.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Stat } from "../../ui/stat.tsx";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";
import { type Column, PAGE_SIZE, Pager, Table } from "../../ui/table.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { AgentName, logOfAgent } from "../parts/names.tsx";
import { usePeriod } from "../parts/period.tsx";
import { VerdictBar } from "../parts/verdict-bar.tsx";

type Surface = Output<"getSurface">["surface"];

const PARTS = {
  agents: "Agents",
  tools: "Tools",
  hosts: "Hosts",
  dataStores: "Data stores",
  models: "Models",
};
type Part = keyof typeof PARTS;

/** The log's filter for the rows of each part. */
const FILTERS = { tools: "tool", hosts: "host", dataStores: "dataStore" } as const;

const NOTHING = (
  <Empty icon={Network} title="None in this period">
    This is drawn from what your agents have asked to do.
  </Empty>
);

const USE: Column<Surface["agents" | "tools"][number]>[] = [
  { title: "Verdicts", minor: true, cell: (thing) => <VerdictBar tally={thing} /> },
  { title: "Decisions", kind: "number", minor: true, cell: ({ decisions }) => formatNumber(decisions) },
  { title: "Covered", cell: ({ covered }) => (covered ? <Badge tone="good">Yes</Badge> : <Badge>No</Badge>) },
];

const usersOf = ({ agentIds }: { agentIds: (string | null)[] }): VNode => (
  <Untrusted text={agentIds.map((id) => id ?? "Unnamed").join(", ")} />
);

export default function SurfaceView(): VNode {
  const { from, picker } = usePeriod("30d");
  const [params, setParams] = useSearchParams();
  const part = oneOf(Object.keys(PARTS) as Part[], params.part) ?? "agents";
  const page = /^\d{1,6}$/.test(params.page ?? "") ? Number(params.page) : 0;
  const start = page * PAGE_SIZE;
  const query = useQuery("getSurface", { from, limit: PAGE_SIZE, cursor: String(start) });
  return (
    <Page
      title="Attack surface"
      lead="What your agents touch, and whether a policy or a contract restricts it."
      actions={picker}
    >
      <Loaded query={query}>
        {({ surface, truncated }) => (
          <>
            <div class="stats">
              {Object.entries(surface.totals).map(([name, { seen, uncovered }]) => (
                <Stat
                  key={name}
                  label={inWords(name)}
                  value={formatNumber(seen)}
                  note={`${formatNumber(uncovered)} not covered`}
                />
              ))}
            </div>
            {surface.trifecta.length > 0 && (
              <Notice tone="warn">
                Private data, untrusted input and a way out meet in {usersOf({ agentIds: surface.trifecta })}.
                One injected instruction could be enough for a leak.
              </Notice>
            )}
            <Segmented
              label="Part of the surface"
              options={PARTS}
              value={part}
              onChange={(part) => setParams({ part, page: undefined })}
            />
            <Card flush>
              <Things
                surface={{ ...surface, models: surface.models.slice(start, start + PAGE_SIZE) }}
                part={part}
                from={from}
              />
              <Pager
                page={page}
                hasMore={
                  start + PAGE_SIZE < (part === "models" ? surface.models.length : surface.totals[part].seen)
                }
                onChange={(chosen) => setParams({ page: chosen > 0 ? String(chosen) : undefined })}
              />
            </Card>
            {truncated && (
              <p class="muted small">
                There were too many names to keep, so the quietest are undercounted. A shorter period holds
                fewer.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Things({ surface, part, from }: { surface: Surface; part: Part; from: string }): VNode {
  if (part === "agents") return <Agents agents={surface.agents} from={from} />;
  const named: Column<Surface["tools" | "models"][number]>[] = [
    { title: "Name", kind: "main", cell: ({ name }) => <Untrusted code text={name} /> },
    { title: "Used by", minor: true, cell: usersOf },
  ];
  if (part === "models") {
    return (
      <Table
        rows={surface.models}
        href={({ name }) => withParams("/console/log", { kind: "gateway", model: name, from })}
        empty={NOTHING}
        columns={[...named, { title: "Calls", kind: "number", cell: ({ calls }) => formatNumber(calls) }]}
      />
    );
  }
  return (
    <Table<Surface["tools"][number]>
      rows={surface[part]}
      empty={NOTHING}
      href={({ name }) => withParams("/console/log", { [FILTERS[part]]: name, from })}
      columns={[...named, ...USE]}
    />
  );
}

function Agents({ agents, from }: { agents: Surface["agents"]; from: string }): VNode {
  return (
    <Table
      rows={agents}
      empty={NOTHING}
      href={({ agentId }) => logOfAgent(agentId, { from })}
      columns={[
        {
          title: "Agent, and what it can do",
          kind: "main",
          cell: ({ agentId, capabilities }) => (
            <>
              <AgentName id={agentId} />
              <span class="block muted small">{capabilities.map(inWords).join(" · ")}</span>
            </>
          ),
        },
        ...USE,
        {
          title: "Contract",
          kind: "actions",
          minor: true,
          cell: ({ agentId, contractIds }) =>
            agentId &&
            contractIds.length === 0 && (
              <a class="small" href={withParams("/console/contracts", { agentId })}>
                Draft a contract
              </a>
            ),
        },
      ]}
    />
  );
}
