import { stringifyJson } from "../../../json/exact.ts";
import "./proof.css";
import { Check as CheckIcon, Download, Minus, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Check, LogEntry, Output } from "../../../client/index.ts";
import { api } from "../../data/api.ts";
import { useLoad } from "../../data/query.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/page.tsx";
import { saveFile } from "../../ui/save-file.ts";
import { Loaded } from "../../ui/states.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";

const MARKS = {
  passed: { Icon: CheckIcon, tone: "good" },
  failed: { Icon: X, tone: "bad" },
  skipped: { Icon: Minus, tone: "neutral" },
};

/** What a check that passed means. The verifier's own words show on hover, and for any other outcome. */
const PLAINLY: Readonly<Record<string, string>> = {
  checkpoint: "The service's key signed this state of your ledger.",
  inclusion: "The entry is part of that ledger.",
  content: "Its text has not been changed.",
};

async function prove(entry: LogEntry): Promise<{ receipt: Output<"getReceipt">; checks: Check[] }> {
  const [{ verifyEntry }, receipt, jwks] = await Promise.all([
    import("./verify.ts"),
    api.getReceipt({ decisionId: entry.id, include: "content" }),
    api.getJwks(),
  ]);
  return { receipt, checks: verifyEntry(entry, receipt, jwks) };
}

export function Proof({ entry }: { entry: LogEntry }): VNode {
  const query = useLoad(`proof ${stringifyJson(entry)}`, () => prove(entry));
  const holds = query.data?.checks.every(({ status }) => status !== "failed");
  const verdict = query.data && (
    <Badge tone={holds ? "good" : "bad"}>{holds ? "Verified" : "Does not verify"}</Badge>
  );
  return (
    <Card title="Proof" lead="Checked in this browser." actions={verdict}>
      <Loaded query={query}>
        {({ receipt, checks }) => (
          <>
            <ul class="proof-checks stack tight">
              {checks.map(({ name, status, message }) => {
                const { Icon, tone } = MARKS[status];
                return (
                  <li key={name} class={`tone-${tone}`}>
                    <Icon size={15} role="img" aria-label={status} />
                    <span title={message}>
                      <Untrusted text={(status === "passed" && PLAINLY[name]) || message} />
                    </span>
                  </li>
                );
              })}
            </ul>
            <p class="muted small">
              This page and the key come from the service. For a check that does not rely on it, run{" "}
              <code>gatehouse verify</code> on the file.
            </p>
            <Button
              icon={Download}
              onClick={() => saveFile(`proof-${entry.id}.json`, new Blob([stringifyJson(receipt, null, 2)]))}
            >
              Download the proof
            </Button>
          </>
        )}
      </Loaded>
    </Card>
  );
}
