import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { PLANS } from "../../../plans/catalog.ts";
import { OWNERS } from "../../../platform/roles.ts";
import { useViewer } from "../../data/account.ts";
import { api } from "../../data/api.ts";
import { Segmented } from "../../ui/choice.tsx";
import { CodeBlock } from "../../ui/code.tsx";
import { TextField } from "../../ui/fields.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Allowed } from "../../ui/states.tsx";
import { showNewKey } from "../parts/new-key.ts";
import { TryAction } from "./try-action.tsx";
import { WAYS, type Way } from "./ways.ts";

const WAY_NAMES: Record<Way, string> = {
  http: "HTTP",
  sdk: "TypeScript",
  python: "Python",
  hooks: "Coding agent",
  mcp: "MCP",
  gateway: "Gateway",
};

export default function Connect(): VNode {
  return (
    <Page
      title="Connect an agent"
      lead="An agent asks before it acts, and is told allow, review or deny, with the reasons."
    >
      <div class="columns">
        <div class="stack">
          <Card
            title="1. Give it a key"
            lead="An agent's key can ask, but cannot approve or change anything."
          >
            <Allowed roles={OWNERS} to="make a key">
              <AgentKey />
            </Allowed>
          </Card>
          <Card title="2. Have it ask" lead="Its decisions then appear in the overview and in the log.">
            <Instructions />
          </Card>
        </div>
        <TryAction />
      </div>
    </Page>
  );
}

function AgentKey(): VNode {
  const plan = PLANS[useViewer().account.plan];
  const create = async (values: Values): Promise<void> => {
    const agentId = values.text("agentId").trim();
    showNewKey(await api.createKey({ name: agentId, role: "agent", agentId }));
  };
  if (plan.maxApiKeys === 1) {
    return (
      <p>
        The {plan.name} plan has one key: use the one that you got when you signed up. Under{" "}
        <a href="/console/keys">Keys</a> you can swap it for an agent's.
      </p>
    );
  }
  return (
    <Form submit="Create key" look="plain" onSubmit={create} resets>
      <TextField name="agentId" label="Agent's name" placeholder="support-bot" required />
    </Form>
  );
}

function Instructions(): VNode {
  const [way, setWay] = useState<Way>("http");
  const { code, remark } = WAYS[way];
  return (
    <>
      <Segmented label="Way to connect" options={WAY_NAMES} value={way} onChange={setWay} />
      <CodeBlock text={code} copy />
      <p class="muted small">
        {remark} <a href="/docs">API reference</a>
      </p>
    </>
  );
}
