import type { VNode } from "preact";
import { UNLIMITED } from "../../../plans/catalog.ts";
import { useHasNotice } from "../../data/notices.ts";
import { useQuery } from "../../data/query.ts";
import { withParams } from "../../data/search-params.ts";
import { countOf, formatNumber, formatPercent } from "../../text/format.ts";
import { Stat } from "../../ui/stat.tsx";
import { useWaitingCount } from "../approvals/waiting.tsx";
import type { Summary } from "./leaders.tsx";

const USAGE_SECONDS = 60;
const QUOTA_NOTICES = ["quota_spent", "overage_cap_reached"] as const;
const FAILED = "Could not be loaded";

export function Figures({ totals, from }: { totals: Summary["totals"] | undefined; from: string }): VNode {
  // A refused request is not judged, so no figure counts it.
  const isRefusing = useHasNotice([...QUOTA_NOTICES, "rate_limited"]);
  const stopRate = totals?.stopRate ?? undefined;
  return (
    <div class="stats">
      <Stat
        label="Decisions"
        href={withParams("/console/log", { from })}
        value={totals && formatNumber(totals.decisions)}
        note={isRefusing ? "More are being refused" : totals && `from ${countOf(totals.agents, "agent")}`}
        tone={isRefusing ? "bad" : undefined}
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
  const isSpent = useHasNotice(QUOTA_NOTICES);
  const limit =
    data?.included === UNLIMITED ? "with no limit" : `of ${formatNumber(data?.included ?? 0)} included`;
  const note = data ? limit : error !== undefined && FAILED;
  return (
    <Stat
      label="Used this month"
      href="/console/billing"
      value={data && formatNumber(data.used)}
      note={isSpent ? "Nothing is left" : note}
      tone={isSpent ? "bad" : undefined}
    />
  );
}
