import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Input, Item } from "../../../client/index.ts";
import { ROLES, type Role } from "../../../platform/roles.ts";
import { inWords } from "../../text/format.ts";
import { SelectField, TextField } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form.tsx";
import { AgentField } from "../parts/agent-field.tsx";

const DAY_MS = 86_400_000;
const LIFETIMES = { 30: "In 30 days", 90: "In 90 days", 365: "In a year" };
const RIGHTS: Record<Role, string> = {
  owner: "May do everything. Never give it to an agent.",
  agent: "May ask, run sessions and read its own approvals.",
  approver: "May read, answer approvals and give feedback.",
  viewer: "May read, and change nothing.",
  public: "May only ask for a bare verdict.",
};

export function termsFrom(values: Values): Input<"createKey"> {
  const days = values.number("expiresAt");
  return {
    name: values.text("name"),
    role: values.text("role") as Role,
    agentId: values.optional("agentId"),
    expiresAt: days ? new Date(Date.now() + days * DAY_MS).toISOString() : undefined,
  };
}

interface KeyFieldsProps {
  /** The key that is being rotated. */
  readonly of?: Item<"listKeys">;
  readonly fixedRole?: Role | undefined;
}

export function KeyFields({ of: key, fixedRole }: KeyFieldsProps): VNode {
  const [role, setRole] = useState(key?.role ?? "agent");
  const roles = fixedRole ? [fixedRole] : ROLES;
  const staysExpiring = key?.expiresAt && Date.parse(key.expiresAt) > Date.now();
  const boundAgent = key?.agentId;
  return (
    <>
      <TextField name="name" label="Name" required initial={key?.name} />
      <SelectField
        name="role"
        label="Role"
        options={Object.fromEntries(roles.map((each) => [each, inWords(each)]))}
        hint={RIGHTS[role]}
        value={role}
        onInput={(chosen) => setRole(chosen as Role)}
      />
      {(role === "agent" || role === "public" || boundAgent) && (
        <AgentField
          label="Bound to the agent"
          placeholder="Optional"
          hint="It can then speak for no other, so contracts and the kill switch hold."
          required={Boolean(boundAgent)}
          initial={boundAgent}
        />
      )}
      <SelectField
        name="expiresAt"
        label="Expires"
        options={{ 0: staysExpiring ? "As before" : "Never", ...LIFETIMES }}
      />
    </>
  );
}
