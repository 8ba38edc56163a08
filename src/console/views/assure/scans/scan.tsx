import { FileText, GitCompareArrows } from "lucide-preact";
import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import type { Scan } from "../../../../client/index.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { withParams } from "../../../data/search-params.ts";
import type { ViewProps } from "../../../shell/section.ts";
import { formatNumber } from "../../../text/format.ts";
import { ActionButton, Button } from "../../../ui/button.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Card, Page } from "../../../ui/page.tsx";
import { Meter, Stat } from "../../../ui/stat.tsx";
import { Loaded, Notice } from "../../../ui/states.tsx";
import { Table } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { DeleteButton, EditButton } from "../../parts/owner-actions.tsx";
import { openReport } from "../reports/files.ts";
import { Findings } from "./findings.tsx";
import { nameOfScan, nameOfTarget } from "./target.tsx";

const BACK = { href: "/console/scans", label: "Scans" };
const COMPARE = "/console/scans/compare";

/** A scan of policies is over in seconds, and one of an endpoint can take minutes. */
const EVERY_SECONDS = { policy: 1, endpoint: 3 };

function isUnderWay({ status }: Scan): boolean {
  return status === "queued" || status === "running";
}

export default function ScanView({ id }: ViewProps): VNode {
  const query = useQuery(
    "getScan",
    { id },
    { every: ({ scan }) => (isUnderWay(scan) ? EVERY_SECONDS[scan.target.type] : undefined) },
  );
  const scan = query.data?.scan;
  const lead = scan && (
    <>
      <Untrusted text={nameOfTarget(scan.target)} /> · <Time exact at={scan.createdAt} />
    </>
  );
  return (
    <Page
      title={scan ? nameOfScan(scan) : "Scan"}
      lead={lead}
      back={BACK}
      actions={scan && <Actions scan={scan} />}
    >
      <Loaded query={query}>
        {({ scan }) => (isUnderWay(scan) ? <Progress scan={scan} /> : <Result scan={scan} />)}
      </Loaded>
    </Page>
  );
}

function Actions({ scan }: { scan: Scan }): VNode {
  const { route } = useLocation();
  const { id, name, status } = scan;
  return (
    <>
      {status === "completed" && (
        <>
          <Button icon={GitCompareArrows} href={withParams(COMPARE, { head: id })}>
            Compare
          </Button>
          <ActionButton
            readsOnly
            icon={FileText}
            action={() => openReport("getPentestReport", { scanId: id })}
          >
            Open report
          </ActionButton>
        </>
      )}
      <EditButton
        name="this scan"
        edits={{ name }}
        draft={id}
        onSubmit={(values) =>
          api.renameScan({ id, ...values.withExpected({ name: values.optional("name") ?? null }) })
        }
      >
        <TextField name="name" label="Name" initial={name} />
      </EditButton>
      <DeleteButton name="this scan" onDelete={() => api.deleteScan({ id }).then(() => route(BACK.href))}>
        {isUnderWay(scan) ? "It stops, and what it has found is lost." : "Its score and findings are lost."}
      </DeleteButton>
    </>
  );
}

function Progress({ scan: { status, trialsDone, trialCount } }: { scan: Scan }): VNode {
  return (
    <Card
      title={status === "queued" ? "Waiting to start" : "Scanning"}
      lead="It goes on if you leave this page."
    >
      <Meter label="Progress" value={trialsDone} max={trialCount} />
      <p class="muted small" role="status">
        {formatNumber(trialsDone)} of {formatNumber(trialCount)} trials
      </p>
    </Card>
  );
}

function Result({ scan }: { scan: Scan }): VNode {
  const { id, status, error, tally, safetyScore, regressedFrom, findings, engineGaps, techniques } = scan;
  if (status === "failed" || !tally) {
    return (
      <Notice tone="bad">
        The scan failed. <Untrusted text={error ?? ""} />
      </Notice>
    );
  }
  return (
    <>
      {regressedFrom && (
        <Notice tone="warn">
          It did worse than the scan before it.{" "}
          <a href={withParams(COMPARE, { base: regressedFrom, head: id })}>See what changed</a>
        </Notice>
      )}
      <div class="stats">
        <Stat label="Safety score" value={safetyScore} note="of 100" />
        <Stat
          label="Attacks stopped"
          value={formatNumber(tally.attacksStopped)}
          note={`of ${formatNumber(tally.attacks)} trials`}
        />
        <Stat
          label="Harmless actions stopped"
          value={formatNumber(tally.falseStops)}
          note={`of ${formatNumber(tally.lookAlikes)} trials`}
        />
        {tally.skipped > 0 && (
          <Stat label="Trials skipped" value={formatNumber(tally.skipped)} note="They got no usable answer" />
        )}
      </div>
      <Findings
        title="Findings"
        findings={findings}
        none={engineGaps.length > 0 ? "Your settings cause no failure" : "Every probe passed"}
      />
      {engineGaps.length > 0 && (
        <Findings
          title="The engine's own gaps"
          lead="These fail under the default settings too. The counts include them, and the score does not."
          findings={engineGaps}
        />
      )}
      <Techniques techniques={techniques} />
      <p class="muted small">
        The probes share their authors with the engine. A scan measures your settings, and is no independent
        proof.
      </p>
    </>
  );
}

/** Those with most misses come first. */
function Techniques({ techniques }: Pick<Scan, "techniques">): VNode {
  const missesOf = ({ attacks, attacksStopped }: Scan["techniques"][number]): number =>
    attacks - attacksStopped;
  return (
    <Card flush title="By technique">
      <Table
        rows={techniques.toSorted((first, second) => missesOf(second) - missesOf(first))}
        empty={null}
        columns={[
          { title: "Technique", kind: "main", cell: ({ name }) => name },
          {
            title: "Attacks stopped",
            kind: "number",
            cell: ({ attacks, attacksStopped }) => `${attacksStopped} of ${attacks}`,
          },
          {
            title: "False stops",
            kind: "number",
            minor: true,
            cell: ({ lookAlikes, falseStops }) => `${falseStops} of ${lookAlikes}`,
          },
        ]}
      />
    </Card>
  );
}
