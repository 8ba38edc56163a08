import { Eye } from "lucide-preact";
import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { useQuery } from "../../../data/query.ts";
import { pathTo, withParams } from "../../../data/search-params.ts";
import { formatNumber } from "../../../text/format.ts";
import { revealAsText } from "../../../text/reveal.ts";
import { Button } from "../../../ui/button.tsx";
import { Card, Page } from "../../../ui/page.tsx";
import { Stat } from "../../../ui/stat.tsx";
import { Empty, Loaded, Notice } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled, When } from "../../parts/cells.tsx";
import { AgentName } from "../../parts/names.tsx";
import { OwnersNote } from "../../parts/owner-actions.tsx";
import { usePeriod } from "../../parts/period.tsx";
import { isPolicyId } from "../../parts/reasons.tsx";
import { ExceptionButton } from "../policies/exception.tsx";
import { AccountMode, AgentModes } from "./modes.tsx";

type Observed = Output<"getObserved">;
type Row = Observed["rows"][number];

const EVERY_SECONDS = 30;

export default function Observe(): VNode {
  const { from, picker } = usePeriod("7d");
  const query = useQuery("getObserved", { from }, { every: EVERY_SECONDS });
  return (
    <Page
      title="Observe mode"
      lead="See what would be stopped, make exceptions, and then enforce."
      actions={picker}
    >
      <OwnersNote to="change a mode or make an exception" />
      <AccountMode />
      <Loaded query={query}>
        {(observed) => (
          <>
            <Totals totals={observed.totals} from={from} />
            <Stops observed={observed} />
          </>
        )}
      </Loaded>
      <AgentModes />
    </Page>
  );
}

function Totals({
  totals: { allow, review, deny },
  from,
}: Pick<Observed, "totals"> & { from: string }): VNode {
  const logOf = (observed: string): string => withParams("/console/log", { observed, from });
  return (
    <div class="stats">
      <Stat label="Observed decisions" value={formatNumber(allow + review + deny)} />
      <Stat label="Would have been held" value={formatNumber(review)} href={logOf("review")} />
      <Stat label="Would have been denied" value={formatNumber(deny)} href={logOf("deny")} />
    </div>
  );
}

const COLUMNS: readonly Column<Row>[] = [
  {
    title: "Rule",
    kind: "main",
    cell: ({ ruleId, description }) => (
      <Titled title={description ? <Untrusted text={description} /> : ruleId}>
        {isPolicyId(ruleId) ? "Your policy" : description && <code>{ruleId}</code>}
      </Titled>
    ),
  },
  { title: "Agent", minor: true, cell: ({ agentId }) => <AgentName id={agentId} /> },
  { title: "Held", kind: "number", minor: true, cell: ({ review }) => formatNumber(review) },
  { title: "Denied", kind: "number", minor: true, cell: ({ deny }) => formatNumber(deny) },
  { title: "Latest", kind: "number", minor: true, cell: ({ lastAt }) => <When at={lastAt} /> },
  { title: "Exception", kind: "actions", cell: (row) => <Remedy row={row} /> },
];

function Stops({ observed: { rows, truncated } }: { observed: Observed }): VNode {
  const empty = (
    <Empty icon={Eye} title="Nothing would have been stopped">
      What observe mode lets through against a rule is listed here.
    </Empty>
  );
  return (
    <>
      {truncated && (
        <Notice tone="warn">Older stops or rarer rules are left out. Pick a shorter period.</Notice>
      )}
      <Card flush title="What would have been stopped" lead="Each row opens its latest decision.">
        <Table
          rows={rows.map((row) => ({ ...row, id: JSON.stringify([row.ruleId, row.agentId]) }))}
          columns={COLUMNS}
          href={({ decisionId }) => pathTo("decisions", decisionId)}
          empty={empty}
        />
      </Card>
    </>
  );
}

/** An allow policy clears only built-in rules. The account's own are changed where they are set. */
function Remedy({
  row: { ruleId, agentId, decisionId, canBeCleared, clearedBy },
}: {
  row: Row;
}): VNode | null {
  const link = (href: string, words: string): VNode => (
    <Button small look="quiet" href={href}>
      {words}
    </Button>
  );
  if (clearedBy) return link(pathTo("policies", clearedBy), "Latest is excepted");
  if (isPolicyId(ruleId)) return link(pathTo("policies", ruleId), "Edit the policy");
  if (ruleId === "contract.breach") return link(pathTo("contracts"), "Edit the contract");
  if (ruleId.startsWith("remembered.")) return link(pathTo("policies", "remembered"), "Edit the answer");
  if (!canBeCleared) return null;
  const label = `Make an exception to ${ruleId} for ${revealAsText(agentId ?? "unnamed agents")}`;
  return <ExceptionButton button={{ small: true, label }} decisionId={decisionId} ruleId={ruleId} />;
}
