import "./form.css";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Issue } from "../../platform/errors.ts";
import { useAction } from "../data/action.ts";
import { DraftContext, FormDraft, useDraft } from "../data/draft.ts";
import { changesOf, issuesOf, messageOf } from "../text/errors.ts";
import { Button, type ButtonProps } from "./button.tsx";
import { CONFLICT, ConflictNotice, FormFailure, RestoredNotice } from "./form-notices.tsx";
import { toast } from "./toast.tsx";

export const IssuesContext = createContext<readonly Issue[]>([]);

/** A field shows the errors of its own path and of all below it: `events` for `events.2`. */
export function isAbout({ path }: Issue, name: string): boolean {
  return path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[`);
}

/** What was entered, by the fields' names. */
export class Values {
  readonly #data: FormData;
  readonly #draft: FormDraft;

  constructor(form: HTMLFormElement, draft: FormDraft) {
    this.#data = new FormData(form);
    this.#draft = draft;
  }

  /** Adds the values that these fields, and `others`, had in `edits`, so that the service refuses a stale edit. */
  withExpected<const Edit extends object>(
    edit: Edit,
    ...others: string[]
  ): Edit & { expected: Record<string, unknown> } {
    const { seen } = this.#draft;
    const names = [...Object.keys(edit), ...others];
    return { ...edit, expected: Object.fromEntries(names.map((name) => [name, seen[name] ?? null])) };
  }

  text(name: string): string {
    return String(this.#data.get(name) ?? "");
  }

  /** Trimmed, and absent if blank. To an edit, absent means unchanged: there send `text`, or `null`. */
  optional(name: string): string | undefined {
    return this.text(name).trim() || undefined;
  }

  number(name: string): number | undefined {
    const text = this.optional(name);
    return text === undefined ? undefined : Number(text);
  }

  isChecked(name: string): boolean {
    return this.#data.has(name);
  }

  /** The values of the ticked boxes that share a name. */
  all(name: string): string[] {
    return this.#data.getAll(name).map(String);
  }
}

export interface FormProps {
  readonly onSubmit: (values: Values) => unknown;
  /** The words on its button. */
  readonly submit: string;
  readonly look?: ButtonProps["look"];
  /** Beside its button. */
  readonly actions?: ComponentChildren;
  /** It changes nothing, so nothing is reloaded after it. */
  readonly readsOnly?: boolean;
  /** It is emptied once it has worked. */
  readonly resets?: boolean;
  /** What it edits, as last loaded. `Values.withExpected` reads it. */
  readonly edits?: object | undefined;
  /** Keeps what is entered under this name until it is saved. A view that reads the draft passes it whole. */
  readonly draft?: string | FormDraft | undefined;
  readonly onDone?: () => void;
  readonly children?: ComponentChildren;
}

/** Name each field as the API does, so that its validation errors appear at it. Input is kept. */
export function Form(props: FormProps): VNode {
  const { onSubmit, submit, look = "primary", actions, readsOnly, resets, onDone, children } = props;
  const element = useRef<HTMLFormElement>(null);
  const own = useDraft(typeof props.draft === "string" ? props.draft : undefined);
  const draft = props.draft instanceof FormDraft ? props.draft : own;
  draft.subject = props.edits;
  // Someone else's change can take the form off the screen, which would look as if it had been saved.
  const tellIfGone = (failure: unknown): void => {
    const isGone = !element.current?.isConnected;
    if (isGone) toast(changesOf(failure) ? CONFLICT : messageOf(failure), "bad");
  };
  const { run, isBusy, error } = useAction(onSubmit, { readsOnly, onFailure: tellIfGone });
  const conflict = changesOf(error);
  const issues = issuesOf(error);
  const names = [...(element.current?.elements ?? [])].map((field) => field.getAttribute("name") ?? "");
  const isPlaced = (issue: Issue): boolean => names.some((name) => name && isAbout(issue, name));
  const needsNotice = error !== undefined && !conflict && (issues.length === 0 || !issues.every(isPlaced));

  useEffect(() => {
    element.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }, [error]);
  useLayoutEffect(() => {
    if (conflict) draft.noteConflict(conflict);
  }, [conflict, draft]);

  const labelOf = (name: string): string | undefined => {
    const field = element.current?.querySelector(`[name="${CSS.escape(name)}"]`)?.closest(".field");
    return field?.querySelector("label, legend")?.textContent ?? undefined;
  };
  const send = async (form: HTMLFormElement): Promise<void> => {
    if (!(await run(new Values(form, draft)))) return;
    if (resets) form.reset();
    if (resets || props.edits || props.draft) draft.discard();
    onDone?.();
  };
  return (
    <form
      ref={element}
      class="form stack"
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        void send(event.currentTarget);
      }}
    >
      <RestoredNotice draft={draft} />
      <DraftContext.Provider value={draft}>
        <IssuesContext.Provider value={issues}>{children}</IssuesContext.Provider>
      </DraftContext.Provider>
      <ConflictNotice draft={draft} labelOf={labelOf} />
      {needsNotice && <FormFailure error={error} />}
      <div class="row form-actions">
        <Button submit look={look} isBusy={isBusy}>
          {submit}
        </Button>
        <DraftContext.Provider value={draft}>{actions}</DraftContext.Provider>
      </div>
    </form>
  );
}
