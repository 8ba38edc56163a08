import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { useQuery } from "../../../data/query.ts";
import { formatNumber } from "../../../text/format.ts";
import { Badge, Status } from "../../../ui/badge.tsx";
import { Chart } from "../../../ui/chart.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { Card } from "../../../ui/page.tsx";
import { Meter, Stat } from "../../../ui/stat.tsx";
import { Empty, Loaded } from "../../../ui/states.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { ActionRow } from "../../parts/action-row.tsx";
import { Titled } from "../../parts/cells.tsx";
import { FixLink } from "./fix-link.tsx";
import { ControlsPage } from "./frame.tsx";

type Report = Output<"getScore">["report"];
type Control = Report["controls"][number];

const FIXES_SHOWN = 5;

export default function Score(): VNode {
  const query = useQuery("getScore", {});
  return (
    <ControlsPage>
      <Loaded query={query}>
        {({ report }) => (
          <>
            <Figures report={report} />
            <div class="with-aside">
              <NextFixes report={report} />
              <Domains report={report} />
            </div>
            {report.history.length > 1 && <History report={report} />}
            {report.domains.map(({ id, name }) => (
              <Card key={id} flush title={name}>
                <ul class="list">
                  {report.controls
                    .filter(({ domain }) => domain === id)
                    .map((control) => (
                      <ControlItem key={control.id} control={control} />
                    ))}
                </ul>
              </Card>
            ))}
          </>
        )}
      </Loaded>
    </ControlsPage>
  );
}

function Figures({ report: { score, maxScore, bandLabel, controls } }: { report: Report }): VNode {
  const maturity = useQuery("getMaturity", {}).data?.maturity;
  const met = controls.filter(({ status }) => status === "met");
  return (
    <div class="stats">
      <Stat
        label="Posture score"
        value={formatNumber(score)}
        note={`${bandLabel}, of ${formatNumber(maxScore)}`}
      />
      <Stat label="Controls met" value={met.length} note={`of ${controls.length}`} />
      <Stat label="Maturity" value={maturity && `Level ${maturity.level}`} note={maturity?.label} />
    </div>
  );
}

function NextFixes({ report: { recommendations } }: { report: Report }): VNode {
  return (
    <Card flush title="What to do next">
      {recommendations.length === 0 && <Empty title="Every control is met" />}
      <ul class="list">
        {recommendations
          .slice(0, FIXES_SHOWN)
          .map(({ controlId, name, fix, fixPath, gain, requiredPlan }) => (
            <ActionRow key={controlId} title={name} about={<Untrusted text={fix} />}>
              <Badge>+{gain}</Badge>
              <FixLink fixPath={fixPath} name={name} requiredPlan={requiredPlan} />
            </ActionRow>
          ))}
      </ul>
    </Card>
  );
}

function Domains({ report: { domains } }: { report: Report }): VNode {
  return (
    <Card title="Points by domain">
      {domains.map(({ id, name, points, weight }) => (
        <div key={id} class="stack tight">
          <div class="row">
            <span class="grow">{name}</span>
            <span class="muted small">
              {points} of {weight}
            </span>
          </div>
          <Meter label={name} value={points} max={weight} />
        </div>
      ))}
    </Card>
  );
}

function History({ report: { history, maxScore } }: { report: Report }): VNode {
  return (
    <Card title="Score over time">
      <Chart
        daily
        label="The posture score on each day"
        kind="lines"
        max={maxScore}
        times={history.map(({ date }) => date)}
        series={[{ label: "Score", tone: "info", values: history.map(({ score }) => score) }]}
      />
    </Card>
  );
}

function ControlItem({ control }: { control: Control }): VNode {
  const { name, status, points, weight, evidence, fix } = control;
  const title = (
    <Titled title={name}>
      <Untrusted text={evidence} />
    </Titled>
  );
  return (
    <Disclosure title={title} aside={<Status value={status} />}>
      <p>
        It earns {points} of {weight} points. {fix && <Untrusted text={fix} />}
      </p>
      {fix && (
        <div>
          <FixLink {...control} />
        </div>
      )}
    </Disclosure>
  );
}
