import { ShieldAlert } from "lucide-preact";
import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { useQuery } from "../../../data/query.ts";
import { countOf, formatNumber } from "../../../text/format.ts";
import { Status } from "../../../ui/badge.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { Card } from "../../../ui/page.tsx";
import { Empty, Loaded } from "../../../ui/states.tsx";
import { Table } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled, When } from "../../parts/cells.tsx";
import { AgentLinks } from "../../parts/names.tsx";
import { FixLink } from "./fix-link.tsx";
import { ControlsPage } from "./frame.tsx";

export default function Threats(): VNode {
  const model = useQuery("getThreatModel", {});
  return (
    <ControlsPage>
      <Card
        flush
        title="Threats to your agents"
        lead="They follow from what each agent has asked to do. Those that are severe and least guarded come first."
      >
        <Loaded query={model}>
          {({ threats }) => (
            <>
              {threats.length === 0 && (
                <Empty icon={ShieldAlert} title="No agent has shown an exposure yet" />
              )}
              <ul class="list">
                {threats.map((threat) => (
                  <Threat key={threat.id} threat={threat} />
                ))}
              </ul>
            </>
          )}
        </Loaded>
      </Card>
      <TechniquesMet />
    </ControlsPage>
  );
}

function Threat({ threat }: { threat: Output<"getThreatModel">["threats"][number] }): VNode {
  const { name, description, severity, agentIds, controls } = threat;
  const inPlace = controls.filter(({ status }) => status === "in_place");
  const named = agentIds.filter((id) => id !== null);
  const title = (
    <Titled title={name}>
      {countOf(agentIds.length, "agent")} exposed · {inPlace.length} of {countOf(controls.length, "control")}{" "}
      in place
    </Titled>
  );
  return (
    <Disclosure title={title} aside={<Status value={severity} />}>
      <p>{description}</p>
      {named.length > 0 && (
        <p>
          Exposed: <AgentLinks ids={named} />
        </p>
      )}
      {controls.map(({ id, name, status, fix, fixPath, requiredPlan }) => (
        <div key={id} class="row">
          <div class="grow">
            <Titled title={name}>{fix && <Untrusted text={fix} />}</Titled>
          </div>
          <Status value={status} />
          <FixLink fixPath={fixPath} name={name} requiredPlan={requiredPlan} />
        </div>
      ))}
    </Disclosure>
  );
}

function TechniquesMet(): VNode {
  const query = useQuery("getThreatIntel", {});
  return (
    <Card
      flush
      title="Techniques that you have met"
      lead="Those of MITRE ATLAS for which a rule has fired on this account."
    >
      <Loaded query={query}>
        {({ catalog }) => (
          <Table
            rows={catalog
              .filter(({ seen }) => seen > 0)
              .toSorted((first, second) => second.seen - first.seen)}
            empty={<Empty title="None so far" />}
            columns={[
              {
                title: "Technique",
                kind: "main",
                cell: ({ name, mitre }) => <Titled title={name}>{mitre}</Titled>,
              },
              { title: "Seen", kind: "number", cell: ({ seen }) => formatNumber(seen) },
              { title: "Stopped", kind: "number", cell: ({ stopped }) => formatNumber(stopped) },
              {
                title: "Last seen",
                kind: "number",
                minor: true,
                cell: ({ lastSeenAt }) => <When at={lastSeenAt} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
