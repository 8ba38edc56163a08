import type { VNode } from "preact";
import { OWNERS } from "../../../../platform/roles.ts";
import { useViewer, type Viewer } from "../../../data/account.ts";
import { api } from "../../../data/api.ts";
import { fieldError } from "../../../text/errors.ts";
import { Badge } from "../../../ui/badge.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import { SelectField } from "../../../ui/fields.tsx";
import type { Values } from "../../../ui/form.tsx";
import { Card } from "../../../ui/page.tsx";
import { Allowed, Empty } from "../../../ui/states.tsx";
import { ActionRow } from "../../parts/action-row.tsx";
import { AgentField } from "../../parts/agent-field.tsx";
import { AgentName } from "../../parts/names.tsx";
import { DeleteButton } from "../../parts/owner-actions.tsx";
import { observedAgentsOf, observesAny } from "./status.tsx";

type Mode = Viewer["account"]["mode"];

const CHOICES = { observe: "Observe", enforce: "Enforce" };
const MEANINGS = {
  observe: "Verdicts are recorded, and only the kill switch stops anything.",
  enforce: "A review waits for a person, and a deny stops the action.",
};

function ModeBadge({ mode }: { mode: Mode }): VNode {
  return mode === "observe" ? <Badge tone="warn">Observing</Badge> : <Badge tone="good">Enforcing</Badge>;
}

export function AccountMode(): VNode {
  const { account } = useViewer();
  return (
    <Card title="The whole account" actions={<ModeBadge mode={account.mode} />}>
      <div class="row">
        <p class="grow" style={{ flexBasis: "200px" }}>
          {MEANINGS[account.mode]}
        </p>
        <Allowed roles={OWNERS}>
          {account.mode === "enforce" && <StartObserving />}
          {observesAny(account) && <Enforce />}
        </Allowed>
      </div>
    </Card>
  );
}

function StartObserving(): VNode {
  const { account } = useViewer();
  return (
    <DialogButton
      button={{ children: "Start observing" }}
      title="Only observe, and stop nothing?"
      submit="Start observing"
      look="danger"
      done="Observe mode is on."
      edits={account}
      onSubmit={(values) => api.updateAccount(values.withExpected({ mode: "observe" }, "agentModes"))}
    >
      <p>
        Every action goes ahead, however harmful, unless its agent is enforced by name or a kill switch stops
        it.
      </p>
    </DialogButton>
  );
}

function Enforce(): VNode {
  const { account } = useViewer();
  const agentModes = Object.fromEntries(observedAgentsOf(account).map((agentId) => [agentId, null]));
  return (
    <DialogButton
      button={{ children: "Turn enforcement on", look: "primary" }}
      title="Turn enforcement on for every agent?"
      submit="Enforce"
      done="Enforcement is on."
      edits={account}
      onSubmit={(values) => api.updateAccount(values.withExpected({ mode: "enforce", agentModes }))}
    >
      <p>
        From the next request on, what is listed here without an exception is denied or waits for a person.
      </p>
    </DialogButton>
  );
}

export function AgentModes(): VNode {
  const { account } = useViewer();
  const modes = Object.entries(account.agentModes);
  const expected = { mode: account.mode, agentModes: account.agentModes };
  const add = (
    <Allowed roles={OWNERS}>
      <SetAgentMode />
    </Allowed>
  );
  return (
    <Card flush title="Agents with a mode of their own" actions={add}>
      {modes.length === 0 && <Empty title="Every agent follows the account" />}
      <ul class="list">
        {modes.map(([agentId, mode]) => (
          <ActionRow key={agentId} title={<AgentName id={agentId} />} about={MEANINGS[mode]}>
            <ModeBadge mode={mode} />
            <DeleteButton
              inRow
              verb="Remove"
              name={`the mode of ${agentId}`}
              onDelete={() => api.updateAccount({ agentModes: { [agentId]: null }, expected })}
            >
              It follows the account's mode again.
            </DeleteButton>
          </ActionRow>
        ))}
      </ul>
    </Card>
  );
}

function SetAgentMode(): VNode {
  const { account } = useViewer();
  const other = account.mode === "observe" ? "enforce" : "observe";
  const save = (values: Values): Promise<unknown> => {
    const agentId = values.optional("agentId");
    if (!agentId) throw fieldError("agentId", "must be named");
    return api.updateAccount(
      values.withExpected({ agentModes: { [agentId]: values.text("mode") as Mode } }, "mode"),
    );
  };
  return (
    <DialogButton
      button={{ children: "Set an agent's mode" }}
      title="Set an agent's mode"
      submit="Save"
      edits={account}
      onSubmit={save}
    >
      <AgentField hint="To observe it while the account enforces, bind its key to it." required />
      <SelectField name="mode" label="Mode" options={CHOICES} initial={other} />
    </DialogButton>
  );
}
