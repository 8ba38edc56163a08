import type { VNode } from "preact";
import { pathTo } from "../../data/search-params.ts";
import type { DecisionEntry } from "../../text/action.ts";
import { Verdict } from "../../ui/badge.tsx";
import { Card } from "../../ui/page.tsx";
import { isPolicyId } from "../parts/reasons.tsx";

function Clearer({ id }: { id: string }): VNode {
  if (isPolicyId(id)) return <a href={pathTo("policies", id)}>an allow policy</a>;
  if (id.startsWith("mem_")) return <>a remembered answer</>;
  return (
    <>
      the session's authority (<code>{id}</code>)
    </>
  );
}

/** What applied to a decision without changing its verdict: cleared rules and shadow policies. */
export function OtherOutcomes({
  entry: { cleared = [], shadow = [] },
}: {
  entry: DecisionEntry;
}): VNode | null {
  if (cleared.length + shadow.length === 0) return null;
  return (
    <Card title="What else applied">
      <div class="stack tight">
        {cleared.map(({ ruleId, by }) => (
          <p key={`${ruleId} ${by}`}>
            The rule <code>{ruleId}</code> was cleared by <Clearer id={by} />.
          </p>
        ))}
        {shadow.map(({ policyId, decision }) => (
          <p key={policyId}>
            <a href={pathTo("policies", policyId)}>A shadow policy</a> would have said{" "}
            <Verdict decision={decision} />
          </p>
        ))}
      </div>
    </Card>
  );
}
