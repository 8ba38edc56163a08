import type { VNode } from "preact";
import { UNLIMITED } from "../../../plans/catalog.ts";
import { useQuery } from "../../data/query.ts";
import { withParams } from "../../data/search-params.ts";
import { countOf, formatNumber, formatPercent } from "../../text/format.ts";
import { Stat } from "../../ui/stat.tsx";
import { useWaitingCount } from "../approvals/waiting.tsx";
import type { Summary } from "./leaders.tsx";

const USAGE_SECONDS = 60;
const FAILED = "Could not be loaded";

export function Figures({ totals, from }: { totals: Summary["totals"] | undefined; from: string }): VNode {
  const stopRate = totals?.stopRate ?? undefined;
  return (
    <div class="stats">
      <Stat
        label="Decisions"
        href={withParams("/console/log", { from })}
        value={totals && formatNumber(totals.decisions)}
        note={totals && `from ${countOf(totals.agents, "agent")}`}
      />
      <Stat
        label={totals?.observedStops ? "Stopped or observed" : "Stopped"}
        href={withParams("/console/log", { stopped: "true", from })}
        value={stopRate === undefined ? undefined : formatPercent(stopRate)}
        note={totals && describeStops(totals)}
      />
      <Stat
        label="Waiting"
        href="/console/approvals"
        value={useWaitingCount()}
        note="for a person's answer"
      />
      <Score />
      <Quota />
    </div>
  );
}

function describeStops({ deny, review, observedStops }: Summary["totals"]): string {
  const stops = `${formatNumber(deny)} denied, ${formatNumber(review)} held`;
  return observedStops ? `${stops}, ${formatNumber(observedStops)} let through` : stops;
}

function Score(): VNode {
  const { data, error } = useQuery("getScore", {});
  const note = data
    ? `of ${formatNumber(data.report.maxScore)} · ${data.report.bandLabel}`
    : error !== undefined && FAILED;
  return (
    <Stat
      label="Score"
      href="/console/controls"
      value={data && formatNumber(data.report.score)}
      note={note}
    />
  );
}

function Quota(): VNode {
  const { data, error } = useQuery("getUsageSummary", {}, { every: USAGE_SECONDS });
  const limit =
    data?.included === UNLIMITED ? "with no limit" : `of ${formatNumber(data?.included ?? 0)} included`;
  const note = data ? limit : error !== undefined && FAILED;
  return (
    <Stat
      label="Used this month"
      href="/console/billing"
      value={data && formatNumber(data.used)}
      note={note}
    />
  );
}
