import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { Button, type ButtonProps } from "../../../ui/button.tsx";
import { Cancel, Dialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Form, type Values } from "../../../ui/form.tsx";
import { Allowed, Loaded } from "../../../ui/states.tsx";
import { toast } from "../../../ui/toast.tsx";
import { Clearance, RulesField, requireConsent } from "./clearance.tsx";
import { ConditionField } from "./condition.tsx";
import { type Draft, usePolicyDraft } from "./draft.ts";

interface Subject {
  readonly decisionId: string;
  /** Without one, all of the decision's rules. */
  readonly ruleId?: string;
}

export function ExceptionButton({ button, ...subject }: Subject & { button?: ButtonProps }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Allowed roles={OWNERS}>
      <Button {...button} onClick={() => setOpen(true)}>
        Make an exception
      </Button>
      {isOpen && <ExceptionDialog subject={subject} onClose={() => setOpen(false)} />}
    </Allowed>
  );
}

function ExceptionDialog({ subject, onClose }: { subject: Subject; onClose: () => void }): VNode {
  const query = useQuery("draftException", subject);
  return (
    <Dialog wide title="Make an exception" onClose={onClose}>
      <Loaded query={query}>{({ policy }) => <ExceptionForm initial={policy} onClose={onClose} />}</Loaded>
    </Dialog>
  );
}

function ExceptionForm({ initial, onClose }: { initial: Draft; onClose: () => void }): VNode {
  const { draft, change, entered } = usePolicyDraft(`exception ${JSON.stringify(initial)}`, initial);
  const save = async (values: Values): Promise<void> => {
    await requireConsent(draft, values);
    await api.createPolicy(draft);
    toast("The exception is saved as a policy.");
  };
  return (
    <Form
      submit="Save exception"
      draft={entered}
      onSubmit={save}
      onDone={onClose}
      actions={<Cancel onClose={onClose} />}
    >
      <p>
        This allow policy is drafted from the decision. Read its condition: each test that you take out widens
        it.
      </p>
      <TextField name="name" label="Name" required value={draft.name} onInput={(name) => change({ name })} />
      <ConditionField decision="allow" when={draft.when} onInput={(when) => change({ when })} />
      <RulesField rules={draft.rules} onInput={(rules) => change({ rules })} />
      <Clearance draft={draft} />
    </Form>
  );
}
