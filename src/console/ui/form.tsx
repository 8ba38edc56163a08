import "./form.css";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { GatehouseError } from "../../client/errors.ts";
import type { Issue } from "../../platform/errors.ts";
import { useAction } from "../data/action.ts";
import { issuesOf, messageOf } from "../text/errors.ts";
import { Button, type ButtonProps } from "./button.tsx";
import { Notice } from "./states.tsx";
import { Untrusted } from "./untrusted.tsx";

export const IssuesContext = createContext<readonly Issue[]>([]);

/** A field shows the errors of its own path and of all below it: `events` for `events.2`. */
export function isAbout({ path }: Issue, name: string): boolean {
  return path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[`);
}

/** What was entered, by the fields' names. */
export class Values {
  readonly #data: FormData;

  constructor(form: HTMLFormElement) {
    this.#data = new FormData(form);
  }

  text(name: string): string {
    return String(this.#data.get(name) ?? "");
  }

  /** Trimmed, and absent if blank. */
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
  readonly onDone?: () => void;
  readonly children?: ComponentChildren;
}

/** Name each field as the API does, so that its validation errors appear at it. Input is kept. */
export function Form(props: FormProps): VNode {
  const { onSubmit, submit, look = "primary", actions, readsOnly, resets, onDone, children } = props;
  const element = useRef<HTMLFormElement>(null);
  const { run, isBusy, error } = useAction(onSubmit, { readsOnly });
  const issues = issuesOf(error);
  const names = [...(element.current?.elements ?? [])].map((field) => field.getAttribute("name") ?? "");
  const isPlaced = (issue: Issue): boolean => names.some((name) => name && isAbout(issue, name));
  const needsNotice = error !== undefined && (issues.length === 0 || !issues.every(isPlaced));

  useEffect(() => {
    element.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }, [error]);

  const send = async (form: HTMLFormElement): Promise<void> => {
    if (!(await run(new Values(form)))) return;
    if (resets) form.reset();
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
      <IssuesContext.Provider value={issues}>{children}</IssuesContext.Provider>
      {needsNotice && <FormFailure error={error} />}
      <div class="row form-actions">
        <Button submit look={look} isBusy={isBusy}>
          {submit}
        </Button>
        {actions}
      </div>
    </form>
  );
}

function FormFailure({ error }: { error: unknown }): VNode {
  const isPlanLimit =
    error instanceof GatehouseError && (error.status === 402 || "requiredPlan" in error.body);
  return (
    <Notice tone="bad">
      <Untrusted text={messageOf(error)} /> {isPlanLimit && <a href="/console/billing">See plans</a>}
    </Notice>
  );
}
