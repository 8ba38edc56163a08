import { Gauge } from "lucide-preact";
import type { VNode } from "preact";
import type { Input, Output } from "../../../client/index.ts";
import { METRICS, PERCENT, scaled } from "../../../events/sla-metrics.ts";
import { api } from "../../data/api.ts";
import { useEntry } from "../../data/draft.ts";
import { useQuery } from "../../data/query.ts";
import { fieldError } from "../../text/errors.ts";
import { countOf, formatNumber } from "../../text/format.ts";
import { Status, type Tone } from "../../ui/badge.tsx";
import { SelectField, TextField } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Meter } from "../../ui/stat.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { Titled } from "../parts/cells.tsx";
import { DeleteButton, EditButton, NewButton, OwnersNote } from "../parts/owner-actions.tsx";

type Objective = Output<"getSla">["objective"];
type Metric = Objective["metric"];

const EVERY_SECONDS = 30;
const MINUTES_IN = { day: 1440, hour: 60, minute: 1 };
const WINDOWS = [15, 60, MINUTES_IN.day, 7 * MINUTES_IN.day, 30 * MINUTES_IN.day];

const TONES: Record<Objective["status"], Tone> = {
  insufficient_data: "neutral",
  met: "good",
  at_risk: "warn",
  violated: "bad",
};

function windowOf(minutes: number): string {
  const [unit = "minute", length = 1] =
    Object.entries(MINUTES_IN).find(([, each]) => minutes % each === 0) ?? [];
  return countOf(minutes / length, unit);
}

function objectiveFrom(values: Values): Input<"createSla"> {
  const metric = values.text("metric") as Metric;
  const { scale } = METRICS[metric];
  const limit = Number(values.text("max"));
  if (scale === PERCENT && limit > PERCENT) throw fieldError("max", "must be 100 or less");
  return {
    name: values.text("name"),
    metric,
    max: limit / scale,
    windowMinutes: Number(values.text("windowMinutes")),
  };
}

const COLUMNS: Column<Objective>[] = [
  {
    title: "Objective",
    kind: "main",
    cell: ({ name, metric, windowMinutes }) => (
      <Titled title={<Untrusted text={name} />}>
        {METRICS[metric].name}, over {windowOf(windowMinutes)}
      </Titled>
    ),
  },
  { title: "Now", minor: true, cell: (objective) => <Reading objective={objective} /> },
  { title: "Status", cell: ({ status }) => <Status value={status} /> },
  { title: "Actions", kind: "actions", cell: (objective) => <Actions objective={objective} /> },
];

export default function Slas(): VNode {
  const query = useQuery("listSlas", {}, { every: EVERY_SECONDS });
  const add = (
    <NewButton
      title="New objective"
      draft="new objective"
      submit="Create"
      onSubmit={(values) => api.createSla(objectiveFrom(values))}
    >
      <ObjectiveFields />
    </NewButton>
  );
  const empty = (
    <Empty icon={Gauge} title="No objectives yet">
      Set a limit on stops, latency or the wait for approvals, and be told when it comes near.
    </Empty>
  );
  return (
    <Page title="SLAs" lead="What you expect of the guard. A violation opens an incident." actions={add}>
      <OwnersNote to="change objectives" />
      <Card flush>
        <Loaded query={query}>
          {({ sla }) => <Table rows={sla.objectives} columns={COLUMNS} empty={empty} />}
        </Loaded>
      </Card>
    </Page>
  );
}

function Reading({ objective: { value, max, metric, status } }: { objective: Objective }): VNode {
  const { unit } = METRICS[metric];
  return (
    <div class="stack tight">
      <span>
        {value === null ? "–" : formatNumber(scaled(value, metric)) + unit}{" "}
        <span class="muted small">of at most {scaled(max, metric) + unit}</span>
      </span>
      <Meter label="Share of the limit" value={value ?? 0} max={max} tone={TONES[status]} />
    </div>
  );
}

function Actions({ objective }: { objective: Objective }): VNode {
  const { id } = objective;
  const name = `“${objective.name}”`;
  return (
    <>
      <EditButton
        inRow
        name={name}
        edits={objective}
        draft={id}
        onSubmit={(values) => api.updateSla({ id, ...values.withExpected(objectiveFrom(values)) })}
      >
        <ObjectiveFields objective={objective} />
      </EditButton>
      <DeleteButton inRow name={name} onDelete={() => api.deleteSla({ id })}>
        It raises no more events. Its incidents stay.
      </DeleteButton>
    </>
  );
}

function ObjectiveFields({ objective }: { objective?: Objective }): VNode {
  const [metric, setMetric] = useEntry("metric", objective?.metric ?? "stop_rate");
  const { windowMinutes = MINUTES_IN.day } = objective ?? {};
  return (
    <>
      <TextField name="name" label="Name" required initial={objective?.name} />
      <SelectField
        name="metric"
        label="Measure"
        options={Object.fromEntries(Object.entries(METRICS).map(([id, { name }]) => [id, name]))}
        value={metric}
        onInput={(chosen) => setMetric(chosen as Metric)}
      />
      <div class="fields">
        <TextField
          name="max"
          label={`Limit (${METRICS[metric].unit.trim()})`}
          type="number"
          required
          initial={objective && scaled(objective.max, objective.metric)}
        />
        <SelectField
          name="windowMinutes"
          label="Over the last"
          options={Object.fromEntries(
            [...WINDOWS, windowMinutes].map((minutes) => [minutes, windowOf(minutes)]),
          )}
          initial={String(windowMinutes)}
        />
      </div>
    </>
  );
}
