import { GitCompareArrows } from "lucide-preact";
import type { VNode } from "preact";
import type { ScanSummary } from "../../../../client/index.ts";
import { useQuery } from "../../../data/query.ts";
import { pathTo, useSearchParams } from "../../../data/search-params.ts";
import { countOf, formatClock, formatNumber } from "../../../text/format.ts";
import { revealAsText } from "../../../text/reveal.ts";
import { SelectField } from "../../../ui/fields.tsx";
import { Card } from "../../../ui/page.tsx";
import { Stat } from "../../../ui/stat.tsx";
import { Empty, Loaded, Notice } from "../../../ui/states.tsx";
import { Findings } from "./findings.tsx";
import { ScansPage } from "./frame.tsx";
import { nameOfScan, nameOfTarget } from "./target.tsx";

const SCANS_OFFERED = 200;

export default function Compare(): VNode {
  const query = useQuery("listScans", { status: "completed", limit: SCANS_OFFERED });
  return (
    <ScansPage>
      <Loaded query={query}>{({ scans }) => <Comparison scans={scans} />}</Loaded>
    </ScansPage>
  );
}

function labelOf(scan: ScanSummary): string {
  return revealAsText(
    `${nameOfScan(scan)} · ${nameOfTarget(scan.target)} · ${formatClock(scan.createdAt, Date.now())}`,
  );
}

/** Scans of settings and scans of endpoints share no probes. */
function comparableWith(head: ScanSummary | undefined, scans: readonly ScanSummary[]): ScanSummary[] {
  return scans.filter(({ id, target }) => id !== head?.id && target.type === head?.target.type);
}

/** The one before it of the same target, or else the one before it, or else any. Ids grow with time. */
function usualBaseOf(head: ScanSummary | undefined, others: readonly ScanSummary[]): string | undefined {
  const earlier = others.filter(({ id }) => head && id < head.id);
  return (earlier.find(({ targetId }) => targetId === head?.targetId) ?? earlier[0] ?? others.at(-1))?.id;
}

function optionsOf(scans: readonly ScanSummary[]): Record<string, string> {
  return Object.fromEntries(scans.map((scan) => [scan.id, labelOf(scan)]));
}

function Comparison({ scans }: { scans: readonly ScanSummary[] }): VNode {
  const [params, setParams] = useSearchParams();
  const heads = scans.filter((scan) => comparableWith(scan, scans).length > 0);
  const head = params.head ?? heads[0]?.id;
  const later = scans.find(({ id }) => id === head);
  const bases = comparableWith(later, scans);
  const base = params.base ?? usualBaseOf(later, bases);
  const chooseHead = (chosen: string): void => {
    const others = comparableWith(
      scans.find(({ id }) => id === chosen),
      scans,
    );
    setParams({ head: chosen, base: others.find(({ id }) => id === base)?.id });
  };
  if (!head || !base) {
    return (
      <Card flush>
        <Empty icon={GitCompareArrows} title="It takes two completed scans of one kind">
          Scan before and after a change, and see which probes it broke or fixed. A scan of an endpoint
          compares only with another of an endpoint.
        </Empty>
      </Card>
    );
  }
  return (
    <>
      <Card>
        <div class="fields">
          <SelectField
            name="base"
            label="Before"
            options={optionsOf(bases)}
            value={base}
            onInput={(base) => setParams({ base, head })}
          />
          <SelectField
            name="head"
            label="After"
            options={optionsOf(heads)}
            value={head}
            onInput={chooseHead}
          />
        </div>
      </Card>
      <Difference key={`${base} ${head}`} base={base} head={head} />
    </>
  );
}

function signed(change: number): string {
  if (change === 0) return "None";
  return `${change > 0 ? "+" : "−"}${formatNumber(Math.abs(change))}`;
}

function Difference(pair: { base: string; head: string }): VNode {
  const query = useQuery("diffScans", { base: pair.base, head: pair.head });
  return (
    <Loaded query={query}>
      {({ diff: { base, head, scoreDelta, sharedTrials, regressions, fixed } }) => (
        <>
          {base.targetId !== head.targetId && <Notice>These scans are of different targets.</Notice>}
          <div class="stats">
            <Stat
              label="Score before"
              value={base.safetyScore}
              note="of 100"
              href={pathTo("scans", base.id)}
            />
            <Stat
              label="Score after"
              value={head.safetyScore}
              note="of 100"
              href={pathTo("scans", head.id)}
            />
            <Stat
              label="Change"
              value={signed(scoreDelta)}
              note={`They share ${countOf(sharedTrials, "trial")}`}
            />
          </div>
          <Findings title="Now failing" findings={regressions} none="Nothing that passed before fails now" />
          <Findings title="Fixed" findings={fixed} none="Nothing that failed before passes now" />
        </>
      )}
    </Loaded>
  );
}
