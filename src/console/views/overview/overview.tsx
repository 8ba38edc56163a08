import "./overview.css";
import type { VNode } from "preact";
import { useQuery } from "../../data/query.ts";
import { pathTo } from "../../data/search-params.ts";
import { Status } from "../../ui/badge.tsx";
import { Chart } from "../../ui/chart.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { usePeriod } from "../parts/period.tsx";
import Connect from "../start/connect.tsx";
import { ObservingNotice } from "../steer/observe/status.tsx";
import { Figures } from "./figures.tsx";
import { type Summary, TopAgents, TopRules } from "./leaders.tsx";

const FIRST_DECISION_SECONDS = 10;
const EVERY_SECONDS = 30;
const INCIDENTS_SHOWN = 4;

/** Shows how to connect an agent until the account has a decision. */
export default function Overview(): VNode {
  const latest = useQuery(
    "listLogs",
    { kind: "decision", limit: 1 },
    { every: ({ entries }) => (entries.length === 0 ? FIRST_DECISION_SECONDS : undefined) },
  );
  return (
    <Loaded query={latest}>{({ entries }) => (entries.length === 0 ? <Connect /> : <Dashboard />)}</Loaded>
  );
}

function Dashboard(): VNode {
  const { from, interval, picker } = usePeriod("24h");
  const query = useQuery("getOverview", { from, interval }, { every: EVERY_SECONDS });
  const summary = query.data?.overview;
  return (
    <Page title="Overview" actions={picker}>
      <ObservingNotice />
      <Figures totals={summary?.totals} from={from} />
      <div class="with-aside level">
        <Card
          title="Verdicts"
          lead={query.data?.status === "catching_up" && "The latest decisions are still being counted."}
        >
          <Loaded query={query}>{({ overview }) => <Verdicts summary={overview} />}</Loaded>
        </Card>
        <OpenIncidents />
      </div>
      {summary && (
        <div class="columns level">
          <TopRules rules={summary.topRules} from={from} />
          <TopAgents agents={summary.topAgents} from={from} />
        </div>
      )}
    </Page>
  );
}

function Verdicts({ summary: { series, totals, interval } }: { summary: Summary }): VNode {
  if (totals.decisions === 0) return <Empty title="No decisions in this period">Try a longer one.</Empty>;
  const observed = {
    label: "Would have been stopped",
    tone: "info",
    values: series.map(({ observedStops = 0 }) => observedStops),
  } as const;
  return (
    <Chart
      label={`Verdicts by the ${interval}: ${totals.allow} allowed, ${totals.review} sent for review, ${totals.deny} denied`}
      kind="bars"
      daily={interval === "day"}
      times={series.map(({ at }) => at)}
      series={[
        {
          label: "Allow",
          tone: "good",
          values: series.map(({ allow, observedStops = 0 }) => allow - observedStops),
        },
        ...(totals.observedStops ? [observed] : []),
        { label: "Review", tone: "warn", values: series.map(({ review }) => review) },
        { label: "Deny", tone: "bad", values: series.map(({ deny }) => deny) },
      ]}
    />
  );
}

function OpenIncidents(): VNode {
  const query = useQuery(
    "listIncidents",
    { status: "open", limit: INCIDENTS_SHOWN },
    { every: EVERY_SECONDS },
  );
  const all = (
    <a class="small" href="/console/incidents">
      See all
    </a>
  );
  return (
    <Card title="Open incidents" actions={all} flush>
      <Loaded query={query}>
        {({ incidents }) =>
          incidents.length === 0 ? (
            <Empty title="None is open" />
          ) : (
            <ul class="list incident-list">
              {incidents.map(({ id, title, priority, createdAt }) => (
                <li key={id}>
                  <Status value={priority} />
                  <a class="row-link grow" href={pathTo("incidents", id)}>
                    <span class="sentence">
                      <Untrusted text={title} />
                    </span>
                    <span class="muted small">
                      <Time at={createdAt} />
                    </span>
                  </a>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
