import { Pencil, Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { OWNERS } from "../../../platform/roles.ts";
import { revealAsText } from "../../text/reveal.ts";
import { DialogButton, type FormDialogProps } from "../../ui/dialog.tsx";
import { Allowed } from "../../ui/states.tsx";

type DialogProps = Omit<FormDialogProps, "onClose">;

/** Tells the other roles why a view has no buttons. `to` ends "Only an owner can …". */
export function OwnersNote({ to }: { to: string }): VNode {
  return (
    <Allowed roles={OWNERS} to={to}>
      {null}
    </Allowed>
  );
}

export function NewButton(dialog: DialogProps): VNode {
  return (
    <Allowed roles={OWNERS}>
      <DialogButton button={{ children: dialog.title, icon: Plus, look: "primary" }} {...dialog} />
    </Allowed>
  );
}

interface Subject {
  /** What it acts on, such as "the contract of reader". */
  readonly name: string;
  /** In a table's row it is only an icon. */
  readonly inRow?: boolean;
}

function buttonFor(verb: string, { name, inRow }: Subject): object {
  return inRow ? { look: "quiet", small: true, label: `${verb} ${revealAsText(name)}` } : { children: verb };
}

export function EditButton({
  name,
  inRow,
  ...dialog
}: Subject & Omit<DialogProps, "title" | "submit">): VNode {
  const button = { icon: Pencil, ...buttonFor("Edit", { name, inRow: inRow ?? false }) };
  return (
    <Allowed roles={OWNERS}>
      <DialogButton button={button} title={`Edit ${name}`} submit="Save" done="Saved." {...dialog} />
    </Allowed>
  );
}

interface DeleteButtonProps extends Subject {
  readonly verb?: string;
  readonly onDelete: () => Promise<unknown>;
  /** What follows from it. */
  readonly children: ComponentChildren;
}

export function DeleteButton({ verb = "Delete", onDelete, children, ...subject }: DeleteButtonProps): VNode {
  return (
    <Allowed roles={OWNERS}>
      <DialogButton
        button={{ icon: Trash2, ...buttonFor(verb, subject) }}
        title={`${verb} ${subject.name}?`}
        submit={verb}
        look="danger"
        onSubmit={onDelete}
      >
        <p>{children}</p>
      </DialogButton>
    </Allowed>
  );
}
