import { Power } from "lucide-preact";
import type { VNode } from "preact";
import type { Output } from "../../../client/index.ts";
import { OWNERS } from "../../../platform/roles.ts";
import { api } from "../../data/api.ts";
import { useQuery } from "../../data/query.ts";
import { fieldError } from "../../text/errors.ts";
import { revealAsText } from "../../text/reveal.ts";
import { Badge } from "../../ui/badge.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Allowed, Empty, Loaded } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { toast } from "../../ui/toast.tsx";
import { Note } from "../../ui/untrusted.tsx";
import { ActionRow } from "../parts/action-row.tsx";
import { AgentField } from "../parts/agent-field.tsx";
import { Actor, AgentName } from "../parts/names.tsx";
import { OwnersNote } from "../parts/owner-actions.tsx";

type Switch = Output<"getKillSwitch">["switches"][number];

const EVERY_SECONDS = 15;
const CONFIRMATION = "stop";
const REASON = <TextField name="reason" label="Reason" placeholder="Optional" hint="Kept in the ledger." />;

export default function KillSwitch(): VNode {
  const query = useQuery("getKillSwitch", {}, { every: EVERY_SECONDS });
  return (
    <Page title="Kill switch" lead="Deny everything, from the very next request, until you release it.">
      <OwnersNote to="engage or release the kill switch" />
      <Loaded query={query}>
        {({ switches }) => (
          <>
            <WholeAccount engaged={switches.find(({ agentId }) => agentId === null)} />
            <Agents stopped={switches.filter(({ agentId }) => agentId !== null)} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function WholeAccount({ engaged }: { engaged: Switch | undefined }): VNode {
  const state = engaged ? <Badge tone="bad">Stopped</Badge> : <Badge tone="good">Running</Badge>;
  return (
    <Card title="The whole account" actions={state}>
      <div class="row">
        <p class="grow" style={{ flexBasis: "200px" }}>
          {engaged ? <Engagement engaged={engaged} /> : "Requests are judged as usual."}
        </p>
        <Allowed roles={OWNERS}>
          {engaged ? (
            <Release agentId={null} />
          ) : (
            <Allowed entitlement="accountKillSwitch">
              <StopEverything />
            </Allowed>
          )}
        </Allowed>
      </div>
    </Card>
  );
}

function Agents({ stopped }: { stopped: readonly Switch[] }): VNode {
  const stop = (
    <Allowed roles={OWNERS}>
      <StopAgent />
    </Allowed>
  );
  return (
    <Card flush title="Stopped agents" actions={stop}>
      {stopped.length === 0 && (
        <Empty icon={Power} title="No agent is stopped by name">
          An agent that you or a playbook stops is listed here.
        </Empty>
      )}
      <ul class="list">
        {stopped.map((engaged) => (
          <ActionRow
            key={engaged.agentId}
            title={<AgentName id={engaged.agentId} />}
            about={<Engagement engaged={engaged} />}
          >
            {engaged.agentKnown === false && <Badge tone="warn">No known agent has this id</Badge>}
            <Allowed roles={OWNERS}>
              <Release agentId={engaged.agentId} />
            </Allowed>
          </ActionRow>
        ))}
      </ul>
    </Card>
  );
}

function Engagement({ engaged: { engagedBy, engagedAt, reason } }: { engaged: Switch }): VNode {
  return (
    <>
      Engaged by <Actor id={engagedBy} at={engagedAt} />, <Time at={engagedAt} />.{" "}
      {reason && <Note text={reason} />}
    </>
  );
}

function StopEverything(): VNode {
  const stop = (values: Values): Promise<unknown> => {
    if (values.optional("confirmation")?.toLowerCase() !== CONFIRMATION) {
      throw fieldError("confirmation", `must be the word “${CONFIRMATION}”`);
    }
    return api.setKillSwitch({ engaged: true, reason: values.optional("reason") });
  };
  return (
    <DialogButton
      button={{ children: "Stop all agents", icon: Power, look: "danger" }}
      title="Stop all agents?"
      submit="Stop all agents"
      look="danger"
      onSubmit={stop}
    >
      <p>Every request of every agent is denied until an owner releases the switch.</p>
      {REASON}
      <TextField name="confirmation" label="Confirmation" hint={`Type “${CONFIRMATION}”.`} required />
    </DialogButton>
  );
}

function StopAgent(): VNode {
  // Without an agent, the request would stop the whole account.
  const stop = async (values: Values): Promise<void> => {
    const agentId = values.optional("agentId");
    if (!agentId) throw fieldError("agentId", "must be named");
    const { warning } = await api.setKillSwitch({
      engaged: true,
      agentId,
      reason: values.optional("reason"),
    });
    if (warning) toast(warning, "bad");
  };
  return (
    <DialogButton
      button={{ children: "Stop an agent" }}
      title="Stop an agent?"
      submit="Stop the agent"
      look="danger"
      onSubmit={stop}
    >
      <p>
        Its requests are denied until you release it. Unless its key is bound to it, it can ask under another
        name.
      </p>
      <AgentField hint="Choose one, or type the id of one that has yet to ask." required />
      {REASON}
    </DialogButton>
  );
}

function Release({ agentId }: { agentId: string | null }): VNode {
  const title = `Release ${revealAsText(agentId ?? "the account")}`;
  return (
    <DialogButton
      button={{ children: "Release", label: title }}
      title={`${title}?`}
      submit="Release"
      done="Released."
      onSubmit={() => api.setKillSwitch({ engaged: false, agentId })}
    >
      <p>Its requests are judged as usual again{agentId === null && ", but for agents stopped by name"}.</p>
    </DialogButton>
  );
}
