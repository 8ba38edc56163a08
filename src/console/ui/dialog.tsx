import "./dialog.css";
import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { DraftContext } from "../data/draft.ts";
import { Button, type ButtonProps } from "./button.tsx";
import { Form, type FormProps } from "./form.tsx";
import { toast } from "./toast.tsx";
import { Untrusted } from "./untrusted.tsx";

interface DialogProps {
  readonly title: string;
  readonly wide?: boolean | undefined;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and Escape closes it. */
export function Dialog({ title, wide, onClose, children }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // A confirmation opens with the focus on Cancel, so that a second Enter confirms nothing.
    dialog?.querySelector<HTMLElement>('[type="submit"]:focus + button')?.focus();
    // Closing, unlike removing, gives the focus back to what opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={titleId}
      onClose={({ currentTarget }) => currentTarget.isConnected && onClose()}
    >
      <div class="stack">
        <h2 id={titleId}>
          <Untrusted text={title} />
        </h2>
        {children}
      </div>
      <Button look="quiet" small icon={X} label="Close" onClick={onClose} />
    </dialog>
  );
}

export interface FormDialogProps
  extends Omit<FormProps, "actions" | "onDone">,
    Omit<DialogProps, "children"> {
  /** Said once it has worked. */
  readonly done?: string;
}

/** A question or a few fields. It stays open, with the reason, if the service refuses. */
export function FormDialog({ title, wide, onClose, done, ...form }: FormDialogProps): VNode {
  const onDone = (): void => {
    onClose();
    if (done) toast(done);
  };
  return (
    <Dialog title={title} wide={wide} onClose={onClose}>
      <Form {...form} onDone={onDone} actions={<Cancel onClose={onClose} />} />
    </Dialog>
  );
}

/** Only this drops the draft. Escape and Back, which are easily pressed by mistake, keep it. */
export function Cancel({ onClose }: Pick<DialogProps, "onClose">): VNode {
  const draft = useContext(DraftContext);
  const cancel = (): void => {
    draft?.discard();
    onClose();
  };
  return <Button onClick={cancel}>Cancel</Button>;
}

interface DialogButtonProps extends Omit<FormDialogProps, "onClose"> {
  /** The button that opens it. */
  readonly button: ButtonProps;
}

/** A button that asks first: for a confirmation, or for a few fields. */
export function DialogButton({ button, ...dialog }: DialogButtonProps): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {isOpen && <FormDialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}
