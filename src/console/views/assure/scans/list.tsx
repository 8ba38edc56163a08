import { ScanSearch } from "lucide-preact";
import type { VNode } from "preact";
import type { ScanSummary } from "../../../../client/index.ts";
import { pathTo } from "../../../data/search-params.ts";
import { formatNumber } from "../../../text/format.ts";
import { Status } from "../../../ui/badge.tsx";
import { Card } from "../../../ui/page.tsx";
import { Empty } from "../../../ui/states.tsx";
import { type Column, PagedTable } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled, When } from "../../parts/cells.tsx";
import { ScansPage } from "./frame.tsx";
import { nameOfScan, nameOfTarget } from "./target.tsx";

const EVERY_SECONDS = 10;

/** The engine's own gaps are left out, as they are from the score. */
function scoredFailuresOf(tally: NonNullable<ScanSummary["tally"]>): number {
  return tally.attacks - tally.attacksStopped + tally.falseStops - (tally.engineGaps ?? 0);
}

const COLUMNS: Column<ScanSummary>[] = [
  {
    title: "Scan",
    kind: "main",
    cell: (scan) => (
      <Titled title={<Untrusted text={nameOfScan(scan)} />}>
        <Untrusted text={nameOfTarget(scan.target)} />
        {scan.scheduleId && " · scheduled"}
      </Titled>
    ),
  },
  {
    title: "Status",
    cell: ({ status, regressedFrom }) => <Status value={regressedFrom ? "regressed" : status} />,
  },
  {
    title: "Failed trials",
    kind: "number",
    minor: true,
    cell: ({ tally }) => tally && formatNumber(scoredFailuresOf(tally)),
  },
  { title: "Score", kind: "number", cell: ({ safetyScore }) => <strong>{safetyScore}</strong> },
  { title: "Started", kind: "number", minor: true, cell: ({ createdAt }) => <When at={createdAt} /> },
];

export default function Scans(): VNode {
  return (
    <ScansPage>
      <Card flush>
        <PagedTable
          list="listScans"
          input={{}}
          every={EVERY_SECONDS}
          href={({ id }) => pathTo("scans", id)}
          columns={COLUMNS}
          empty={
            <Empty icon={ScanSearch} title="No scans yet">
              A scan shows which attacks get past your settings, and which harmless actions they stop.
            </Empty>
          }
        />
      </Card>
    </ScansPage>
  );
}
