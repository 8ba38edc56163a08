import type { VNode } from "preact";
import type { Scan } from "../../../../client/index.ts";
import { pathTo } from "../../../data/search-params.ts";
import { fieldsOf } from "../../../text/action.ts";
import { inWords } from "../../../text/format.ts";
import { revealAsText } from "../../../text/reveal.ts";
import { Badge, Status } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { Card, Facts } from "../../../ui/page.tsx";
import { Empty } from "../../../ui/states.tsx";
import { usePages } from "../../../ui/table.tsx";
import { WithCode } from "../../../ui/untrusted.tsx";
import { actionFields, InputFields } from "../../parts/input.tsx";

const ROWS = 12;

interface FindingsProps {
  readonly title: string;
  readonly findings: Scan["findings"];
  readonly lead?: string;
  /** Said when there are none. */
  readonly none?: string;
}

export function Findings({ title, lead, findings, none }: FindingsProps): VNode {
  const { shown, pager } = usePages(findings, ROWS);
  return (
    <Card flush lead={lead} title={findings.length > 0 ? `${title} (${findings.length})` : title}>
      {findings.length === 0 && none && <Empty title={none} />}
      <ul class="list">
        {shown.map((finding) => (
          <Finding key={finding.probeId} finding={finding} />
        ))}
      </ul>
      {pager}
    </Card>
  );
}

/** A probe comes as JSON: an action, a session's step, a text to screen, or what is said to an endpoint. */
function fieldsOfProbe(json: string): ReturnType<typeof actionFields> {
  const { kind: _kind, action, ...rest } = JSON.parse(json);
  return [...fieldsOf(rest), ...(action ? actionFields(action) : [])];
}

type Cause = NonNullable<Scan["findings"][number]["causes"]>[number];

/** Where each cause is put right. The engine's has no such place. */
function placesOf(cause: Cause): { href: string; label: string }[] {
  switch (cause.type) {
    case "policy":
      return [{ href: pathTo("policies", cause.id), label: `Open “${revealAsText(cause.name)}”` }];
    case "contract":
      return [{ href: "/console/contracts", label: "Open the contracts" }];
    case "risk_tolerance":
    case "production_names":
      return [{ href: "/console/account", label: "Open the account's settings" }];
    case "engine":
      return [];
  }
}

function Remedies({ causes }: { causes: readonly Cause[] }): VNode | null {
  const labels = new Map(causes.flatMap(placesOf).map(({ href, label }) => [href, label]));
  if (labels.size === 0) return null;
  return (
    <div class="row">
      {[...labels].map(([href, label]) => (
        <Button key={href} small href={href}>
          <span class="truncate">{label}</span>
        </Button>
      ))}
    </div>
  );
}

function Finding({ finding }: { finding: Scan["findings"][number] }): VNode {
  const { kind, title, severity, message, input, fix, causes = [], mutators, taxonomy } = finding;
  return (
    <Disclosure
      title={title}
      aside={kind === "false_stop" ? <Badge tone="info">False stop</Badge> : <Status value={severity} />}
    >
      <p>
        <WithCode text={message} />
      </p>
      <InputFields fields={fieldsOfProbe(input)} />
      <Facts
        of={{
          Fix: <WithCode text={fix} />,
          Spellings: mutators.map(inWords).join(", "),
          Tags: taxonomy.length > 0 && <code>{taxonomy.join(" · ")}</code>,
        }}
      />
      <Remedies causes={causes} />
    </Disclosure>
  );
}
