import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import { PLANS } from "../../../plans/catalog.ts";
import { OWNERS } from "../../../platform/roles.ts";
import { useViewer } from "../../data/account.ts";
import { api } from "../../data/api.ts";
import { Segmented } from "../../ui/choice.tsx";
import { CodeExample } from "../../ui/code.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Allowed } from "../../ui/states.tsx";
import { AgentField, useKnownAgents } from "../parts/agent-field.tsx";
import { showNewKey } from "../parts/new-key.ts";
import { TryAction } from "./try-action.tsx";
import { type Way, waysFor } from "./ways.ts";

const WAY_NAMES: Record<Way, string> = {
  http: "HTTP",
  sdk: "TypeScript",
  python: "Python",
  hooks: "Coding agent",
  mcp: "MCP",
  gateway: "Gateway",
};

const EXAMPLE_AGENT = "my-agent";

export default function Connect(): VNode {
  const [typed, setTyped] = useState("");
  // The local server comes with one agent, whose key takes no other name.
  const [first, second] = useKnownAgents();
  const suggested = (second === undefined && first) || EXAMPLE_AGENT;
  const nameField = (
    <AgentField
      label="Agent's name"
      hint="The log, contracts and the kill switch know it by this. A key that is bound to an agent takes no other name."
      placeholder={suggested}
      required
      value={typed}
      onInput={setTyped}
    />
  );
  return (
    <Page
      title="Connect an agent"
      lead="An agent asks before it acts, and is told allow, review or deny, with the reasons."
    >
      <div class="with-aside">
        <div class="stack">
          <Card
            title="1. Give it a key"
            lead="An agent's key can ask, but cannot approve or change anything."
          >
            <AgentKey nameField={nameField} />
          </Card>
          <Card title="2. Have it ask" lead="Its decisions then appear in the overview and in the log.">
            <Instructions agentId={typed.trim() || suggested} />
          </Card>
        </div>
        <TryAction />
      </div>
    </Page>
  );
}

/** The field for the agent's name, in a form that makes its key where the viewer and the plan allow that. */
function AgentKey({ nameField }: { nameField: VNode }): VNode {
  const { account, credential } = useViewer();
  const plan = PLANS[account.plan];
  const create = async (values: Values): Promise<void> => {
    const agentId = values.text("agentId").trim();
    showNewKey(await api.createKey({ name: agentId, role: "agent", agentId }));
  };
  if (OWNERS.includes(credential.role) && plan.maxApiKeys !== 1) {
    return (
      <Form submit="Create key" look="plain" onSubmit={create}>
        {nameField}
      </Form>
    );
  }
  return (
    <>
      {nameField}
      <Allowed roles={OWNERS} to="make a key">
        <p>
          The {plan.name} plan has one key: use the one that you got when you signed up. Under{" "}
          <a href="/console/keys">Keys</a> you can swap it for an agent's.
        </p>
      </Allowed>
    </>
  );
}

function Instructions({ agentId }: { agentId: string }): VNode {
  const [way, setWay] = useState<Way>("http");
  return (
    <>
      <Segmented label="Way to connect" options={WAY_NAMES} value={way} onChange={setWay} />
      {waysFor(agentId)[way].map(({ code, remark }) => (
        <Fragment key={remark}>
          <CodeExample text={code} />
          <p class="muted small">{remark}</p>
        </Fragment>
      ))}
      <a class="small" href="/docs">
        API reference
      </a>
    </>
  );
}
