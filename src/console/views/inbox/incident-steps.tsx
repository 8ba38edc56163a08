import type { VNode } from "preact";
import type { Output } from "../../../client/index.ts";
import { api } from "../../data/api.ts";
import { ActionButton } from "../../ui/button.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import { SelectField, TextArea, TextField } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form.tsx";
import { PRIORITIES, type Priority } from "./priorities.ts";

export type Incident = Output<"getIncident">["incident"];

const NOTE = <TextArea name="note" label="Why" placeholder="Optional" />;

/** What an owner can do with an incident. Each step is refused if someone else has got there first. */
export function Steps({ incident }: { incident: Incident }): VNode {
  const { id, status, priority } = incident;
  const moveTo = (next: Incident["status"]) => () =>
    api.updateIncident({ id, status: next, expected: { status } });
  const isResolved = status === "resolved";
  return (
    <>
      <Edit incident={incident} />
      {!isResolved && priority !== "P0" && <Escalate incident={incident} />}
      {status === "open" && <ActionButton action={moveTo("acknowledged")}>Acknowledge</ActionButton>}
      {isResolved ? (
        <Reopen incident={incident} />
      ) : (
        <ActionButton look="primary" action={moveTo("resolved")}>
          Resolve
        </ActionButton>
      )}
    </>
  );
}

function Edit({ incident }: { incident: Incident }): VNode {
  const { id, title, priority } = incident;
  const save = (values: Values): Promise<unknown> => {
    const edit = { title: values.text("title"), priority: values.text("priority") as Priority };
    return api.updateIncident({ id, ...values.withExpected(edit) });
  };
  return (
    <DialogButton
      button={{ children: "Edit", look: "quiet" }}
      title="Edit the incident"
      submit="Save"
      edits={incident}
      draft={`edit ${id}`}
      onSubmit={save}
    >
      <TextField name="title" label="Title" initial={title} required />
      <SelectField name="priority" label="Priority" options={PRIORITIES} initial={priority} />
    </DialogButton>
  );
}

function Escalate({ incident }: { incident: Incident }): VNode {
  const { P0, P1 } = PRIORITIES;
  const isAtP1 = incident.priority === "P1";
  const escalate = (values: Values): Promise<unknown> => {
    const edit = values.withExpected({ priority: values.text("priority") as Priority }, "status");
    return api.updateIncident({ id: incident.id, ...edit, note: values.optional("note") });
  };
  return (
    <DialogButton
      button={{ children: "Escalate" }}
      title="Escalate the incident?"
      submit="Escalate"
      done="Escalated."
      edits={incident}
      draft={`escalate ${incident.id}`}
      onSubmit={escalate}
    >
      <p>The receivers and playbooks that wait for an escalation are told at once.</p>
      <SelectField name="priority" label="Priority" options={isAtP1 ? { P0 } : { P1, P0 }} />
      {NOTE}
    </DialogButton>
  );
}

/** It asks first, since it appears under the pointer that has just pressed Resolve. */
function Reopen({ incident: { id } }: { incident: Incident }): VNode {
  const reopen = (values: Values): Promise<unknown> =>
    api.updateIncident({
      id,
      status: "open",
      note: values.optional("note"),
      expected: { status: "resolved" },
    });
  return (
    <DialogButton
      button={{ children: "Reopen" }}
      title="Reopen the incident?"
      submit="Reopen"
      onSubmit={reopen}
    >
      {NOTE}
    </DialogButton>
  );
}
