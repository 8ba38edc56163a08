import { Zap } from "lucide-preact";
import type { VNode } from "preact";
import type { Input, Item } from "../../../../client/index.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { inWords } from "../../../text/format.ts";
import { Status } from "../../../ui/badge.tsx";
import { ActionButton } from "../../../ui/button.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { Card } from "../../../ui/page.tsx";
import { Allowed, Empty } from "../../../ui/states.tsx";
import { Paged } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import { toast } from "../../../ui/toast.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled } from "../../parts/cells.tsx";
import { ScansPage } from "./frame.tsx";

async function runExperiments(input: Input<"runChaos">): Promise<void> {
  const { passed, experiments } = await api.runChaos(input);
  if (experiments.every(({ status }) => status === "skipped")) toast("There was nothing to try.", "bad");
  else if (passed) toast("No experiment failed.");
  else toast("An experiment failed.", "bad");
}

export default function Chaos(): VNode {
  const run = (
    <Allowed roles={OWNERS}>
      <ActionButton action={() => runExperiments({ experiments: ["webhook_delivery"] })}>
        Test the receivers
      </ActionButton>
      <ActionButton icon={Zap} action={() => runExperiments({})}>
        Run experiments
      </ActionButton>
    </Allowed>
  );
  return (
    <ScansPage>
      <Card
        flush
        title="Experiments"
        lead="Each breaks a stand-in for the model or the ledger, and checks that nothing gets through. Your agents are not affected. Testing the receivers really sends each a test event."
        actions={run}
      >
        <Paged list="listChaosExperiments" input={{}}>
          {(experiments) => (
            <>
              {experiments.length === 0 && <Empty icon={Zap} title="No experiment has run yet" />}
              <ul class="list">
                {experiments.map((experiment) => (
                  <Experiment key={experiment.id} experiment={experiment} />
                ))}
              </ul>
            </>
          )}
        </Paged>
      </Card>
    </ScansPage>
  );
}

function Experiment({ experiment }: { experiment: Item<"listChaosExperiments"> }): VNode {
  const { name, hypothesis, status, summary, checks, createdAt } = experiment;
  const title = (
    <Titled title={inWords(name)}>
      <Time at={createdAt} /> · <Untrusted text={summary} />
    </Titled>
  );
  return (
    <Disclosure title={title} aside={<Status value={status} />}>
      <p>{hypothesis}</p>
      {checks.map(({ subject, passed, observed }, index) => (
        <p key={index} class="small">
          {!passed && <Status value="failed" />} <Untrusted text={subject} />:{" "}
          <span class="muted">
            <Untrusted text={observed} />
          </span>
        </p>
      ))}
    </Disclosure>
  );
}
