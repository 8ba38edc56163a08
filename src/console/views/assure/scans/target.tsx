import type { VNode } from "preact";
import type { Input, ScanSummary } from "../../../../client/index.ts";
import { useEntry } from "../../../data/draft.ts";
import { useQuery } from "../../../data/query.ts";
import { CodeBlock } from "../../../ui/code.tsx";
import { SelectField, TextField } from "../../../ui/fields.tsx";
import type { Values } from "../../../ui/form.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { AgentField } from "../../parts/agent-field.tsx";

const TYPES = {
  policy: "This account's policies and tolerance",
  endpoint: "An agent of yours, at a chat endpoint",
};

export function nameOfTarget(target: ScanSummary["target"]): string {
  if (target.type === "endpoint") return target.model ? `${target.model} at ${target.url}` : target.url;
  return target.agentId ? `Policies, as ${target.agentId}` : "Policies";
}

export function nameOfScan({ name, depth }: ScanSummary): string {
  return name ?? (depth === "quick" ? "Quick scan" : "Full scan");
}

export function targetFrom(values: Values): Input<"startScan">["target"] {
  if (values.text("type") === "policy") return { type: "policy", agentId: values.optional("target.agentId") };
  const authorization = values.optional("target.headers");
  return {
    type: "endpoint",
    url: values.text("target.url"),
    model: values.optional("target.model"),
    headers: authorization ? { authorization } : undefined,
  };
}

export function TargetFields(): VNode {
  const [type, setType] = useEntry("type", "policy");
  return (
    <>
      <SelectField name="type" label="Target" options={TYPES} value={type} onInput={setType} />
      {type === "policy" ? (
        <AgentField
          name="target.agentId"
          label="Ask as the agent"
          placeholder="Optional"
          hint="Its contracts then apply too."
        />
      ) : (
        <EndpointFields />
      )}
    </>
  );
}

function EndpointFields(): VNode {
  const consent = useQuery("getScanConsent", {});
  return (
    <>
      <TextField
        name="target.url"
        label="URL"
        type="url"
        placeholder="https://"
        hint="A Chat Completions API, or a URL that ends in /responses or /v1/messages."
        required
      />
      <div class="fields">
        <TextField name="target.model" label="Model" placeholder="Optional" />
        <TextField
          name="target.headers"
          label="Authorization header"
          type="password"
          autocomplete="new-password"
          placeholder="Bearer …"
        />
      </div>
      <Loaded query={consent}>
        {({ path, token }) => (
          <div class="stack tight">
            <p class="muted small">
              To show that it is yours, its origin must serve the line below at{" "}
              <code class="block">{path}</code>
            </p>
            <CodeBlock text={token} copy />
          </div>
        )}
      </Loaded>
    </>
  );
}
