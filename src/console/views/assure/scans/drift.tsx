import { CalendarClock, TrendingDown } from "lucide-preact";
import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { useViewer } from "../../../data/account.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { withParams } from "../../../data/search-params.ts";
import { countOf } from "../../../text/format.ts";
import { revealAsText } from "../../../text/reveal.ts";
import { Status } from "../../../ui/badge.tsx";
import { Chart } from "../../../ui/chart.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Card } from "../../../ui/page.tsx";
import { Allowed, Empty, Loaded, Notice } from "../../../ui/states.tsx";
import { Table } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled, When } from "../../parts/cells.tsx";
import { DeleteButton, EditButton } from "../../parts/owner-actions.tsx";
import { ScansPage } from "./frame.tsx";
import { nameOfTarget, TargetFields, targetFrom } from "./target.tsx";

type Drift = Output<"getDrift">["drift"];

const EVERY_SECONDS = 15;
const DAILY_HOURS = 24;
const TOP_SCORE = 100;

export default function DriftView(): VNode {
  const query = useQuery("getDrift", {}, { every: EVERY_SECONDS });
  return (
    <ScansPage>
      <Loaded query={query}>
        {({ drift: { targets, schedules } }) => (
          <>
            {targets.length === 0 && (
              <Card flush>
                <Empty icon={TrendingDown} title="No scores yet">
                  Each completed scan adds a point, and one that does worse than the last raises an event.
                </Empty>
              </Card>
            )}
            {targets.map((each) => (
              <Scores key={each.targetId} of={each} />
            ))}
            <Schedules schedules={schedules} />
          </>
        )}
      </Loaded>
    </ScansPage>
  );
}

function Scores({ of: { target, points } }: { of: Drift["targets"][number] }): VNode {
  const name = revealAsText(nameOfTarget(target));
  const latest = points.at(-1);
  const scoresOf = (depth: string): (number | null)[] =>
    points.map((point) => (point.depth === depth ? point.safetyScore : null));
  const series = [
    { label: "Full scans", tone: "info", values: scoresOf("full") },
    { label: "Quick scans", tone: "neutral", values: scoresOf("quick") },
  ] as const;
  return (
    <Card title={name} lead={`${countOf(points.length, "scan")}. The latest scored ${latest?.safetyScore}.`}>
      {latest?.regressedFrom && (
        <Notice tone="warn">
          It did worse than the scan before it.{" "}
          <a href={withParams("/console/scans/compare", { base: latest.regressedFrom, head: latest.scanId })}>
            See what changed
          </a>
        </Notice>
      )}
      <Chart
        label={`Safety scores over time: ${name}`}
        kind="lines"
        max={TOP_SCORE}
        times={points.map(({ at }) => at)}
        series={series.filter(({ values }) => values.some((value) => value !== null))}
      />
    </Card>
  );
}

function IntervalField({ hours }: { hours: number }): VNode {
  return (
    <TextField name="intervalHours" label="Hours between scans" type="number" required initial={hours} />
  );
}

function Schedules({ schedules }: Pick<Drift, "schedules">): VNode {
  const add = useViewer().account.entitlements.includes("scheduledScans") && (
    <Allowed roles={OWNERS}>
      <DialogButton
        button={{ children: "Schedule scans", icon: CalendarClock }}
        title="Schedule scans"
        submit="Schedule"
        draft="new scan schedule"
        done="The first scan has started."
        onSubmit={(values) =>
          api.scheduleScans({ target: targetFrom(values), intervalHours: values.number("intervalHours") })
        }
      >
        <TargetFields />
        <IntervalField hours={DAILY_HOURS} />
      </DialogButton>
    </Allowed>
  );
  return (
    <Card flush title="Schedules" actions={add}>
      <Allowed entitlement="scheduledScans">{null}</Allowed>
      <Table
        rows={schedules}
        empty={
          <Empty title="No scans are scheduled">
            A schedule scans a target now, and again at each interval.
          </Empty>
        }
        columns={[
          {
            title: "Target",
            kind: "main",
            cell: ({ target, intervalHours }) => (
              <Titled title={<Untrusted text={nameOfTarget(target)} />}>
                Every {countOf(intervalHours, "hour")}
              </Titled>
            ),
          },
          { title: "Status", cell: ({ status }) => <Status value={status} /> },
          {
            title: "Next",
            minor: true,
            cell: ({ status, nextRunAt }) => status === "active" && <When at={nextRunAt} />,
          },
          { title: "Actions", kind: "actions", cell: (schedule) => <Actions schedule={schedule} /> },
        ]}
      />
    </Card>
  );
}

function Actions({
  schedule: { id, target, intervalHours },
}: {
  schedule: Drift["schedules"][number];
}): VNode {
  const name = `the schedule of “${nameOfTarget(target)}”`;
  return (
    <>
      <EditButton
        inRow
        name={name}
        edits={{ intervalHours }}
        draft={id}
        onSubmit={(values) =>
          api.updateScanSchedule({
            id,
            ...values.withExpected({ intervalHours: Number(values.text("intervalHours")) }),
          })
        }
      >
        <IntervalField hours={intervalHours} />
      </EditButton>
      <DeleteButton inRow name={name} onDelete={() => api.deleteScanSchedule({ id })}>
        The scans that it has run stay.
      </DeleteButton>
    </>
  );
}
