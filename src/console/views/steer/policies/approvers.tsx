import type { VNode } from "preact";
import { APPROVERS } from "../../../../platform/roles.ts";
import { useQuery } from "../../../data/query.ts";
import { CheckGroup, TextField } from "../../../ui/fields.tsx";
import { LARGEST_PAGE } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import type { Draft } from "./draft.ts";

interface Props {
  readonly draft: Draft;
  readonly onChange: (changes: Partial<Draft>) => void;
}

export function ApproverFields({ draft: { approvalsRequired, approvers = [] }, onChange }: Props): VNode {
  const { members = [] } = useQuery("listMembers", { limit: LARGEST_PAGE }).data ?? {};
  const listed = members
    .filter(({ role }) => APPROVERS.includes(role))
    .map(({ id, email }) => ({ name: approvers.includes(id) ? id : email, label: email }));
  // Someone who has left stays on the list until an owner takes them off.
  const others = approvers
    .filter((name) => !listed.some((choice) => choice.name === name))
    .map((name) => ({ name, label: name }));
  const toggle = (name: string): void => {
    const next = approvers.includes(name) ? approvers.filter((each) => each !== name) : [...approvers, name];
    onChange({ approvers: next.length > 0 ? next : undefined });
  };
  return (
    <>
      <TextField
        name="approvalsRequired"
        label="How many must approve"
        type="number"
        hint="If empty, one answer is enough, and it can be given in the coding agent's own prompt."
        value={String(approvalsRequired ?? "")}
        onInput={(text) => onChange({ approvalsRequired: text === "" ? undefined : Number(text) })}
      />
      <CheckGroup name="approvers" label="Who may approve">
        {[...listed, ...others].map(({ name, label }) => (
          <label key={name} class="check">
            <input
              type="checkbox"
              name="approvers"
              checked={approvers.includes(name)}
              onChange={() => toggle(name)}
            />
            <Untrusted text={label} />
          </label>
        ))}
        <p class="muted small">
          With nobody ticked, any owner or approver may. If others are ticked, a person cannot approve for
          their own agent.
        </p>
      </CheckGroup>
    </>
  );
}
