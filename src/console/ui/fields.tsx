import type { ComponentChildren, VNode } from "preact";
import { useContext, useId } from "preact/hooks";
import { DraftContext, useEntry } from "../data/draft.ts";
import { IssuesContext, isAbout } from "./form.tsx";
import { Suggestions } from "./suggestions.tsx";
import { Untrusted } from "./untrusted.tsx";

interface FieldProps {
  readonly name: string;
  readonly label: string;
  readonly hint?: ComponentChildren;
  readonly required?: boolean;
  /** What it starts with. */
  readonly initial?: string | number | null | undefined;
  /** With `onInput`, for a field whose value the view keeps. */
  readonly value?: string;
  readonly onInput?: (value: string) => void;
}

interface Control {
  readonly id: string;
  readonly name: string;
  readonly required: boolean | undefined;
  readonly "aria-invalid": boolean;
  readonly "aria-describedby": string;
  readonly onInput: (event: { currentTarget: { value: string } }) => void;
}

/** A label, a control, and under it a hint or what is wrong. */
function Field({ of, children }: { of: FieldProps; children: (control: Control) => VNode }): VNode {
  const { name, label, hint, required, onInput } = of;
  const id = useId();
  const issue = useContext(IssuesContext).find((each) => isAbout(each, name));
  const error = issue && `${label} ${issue.message}.`;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({
        id,
        name,
        required,
        "aria-invalid": Boolean(error),
        "aria-describedby": `${id}-note`,
        onInput: (event) => onInput?.(event.currentTarget.value),
      })}
      <p id={`${id}-note`} class={error ? "field-error" : "muted"} aria-live="polite">
        {error ? <Untrusted text={error} /> : hint}
      </p>
    </div>
  );
}

/** Unless the view keeps the value, the form's draft does. */
function useKept<Props extends FieldProps>(props: Props): Props {
  const { name, initial, value, onInput } = props;
  const [entry, setEntry] = useEntry(name, initial?.toString());
  if (value !== undefined) return props;
  const keep = (text: string): void => {
    setEntry(text);
    onInput?.(text);
  };
  return { ...props, value: entry, onInput: keep };
}

interface TextFieldProps extends FieldProps {
  readonly type?: "text" | "email" | "password" | "url" | "number" | "date" | "datetime-local";
  readonly placeholder?: string;
  readonly autocomplete?: string;
  /** Offered as one types. Any other text is taken too. */
  readonly suggestions?: readonly string[];
  /** Like a password, it stays in its input and out of the draft. */
  readonly secret?: boolean;
}

export function TextField(props: TextFieldProps): VNode {
  const {
    type = "text",
    placeholder,
    autocomplete = "off",
    suggestions,
    secret = type === "password",
  } = props;
  const list = useId();
  const kept = useKept(props);
  const draft = useContext(DraftContext);
  const onSecretInput = (text: string): void => {
    draft?.begin();
    props.onInput?.(text);
  };
  const field = secret ? { ...props, onInput: onSecretInput } : kept;
  const value = secret ? props.value : (kept.value ?? "");
  // Preact types each kind of input apart, for the sake of roles that are not set here.
  const own = { type: type as "text", placeholder, autocomplete, step: "any", value };
  return (
    <Field of={field}>
      {(control) => (
        <>
          <input {...control} {...own} list={suggestions && list} />
          {suggestions && <Suggestions id={list} values={suggestions} />}
        </>
      )}
    </Field>
  );
}

interface TextAreaProps extends FieldProps {
  readonly rows?: number;
  readonly code?: boolean;
  readonly placeholder?: string;
}

export function TextArea(props: TextAreaProps): VNode {
  const { rows = 3, code = false, placeholder } = props;
  const field = useKept(props);
  const own = { rows, placeholder, class: code ? "mono" : "", spellcheck: !code, value: field.value ?? "" };
  return <Field of={field}>{(control) => <textarea {...control} {...own} />}</Field>;
}

export function Options({ of: options }: { of: Readonly<Record<string, string>> }): VNode {
  return (
    <>
      {Object.entries(options).map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </>
  );
}

/** `options` gives each value its words. */
export function SelectField(props: FieldProps & { options: Readonly<Record<string, string>> }): VNode {
  const field = useKept(props);
  const { options, value = Object.keys(options)[0] } = field;
  return (
    <Field of={field}>
      {(control) => (
        <select {...control} value={value}>
          <Options of={options} />
        </select>
      )}
    </Field>
  );
}

interface CheckFieldProps {
  readonly name: string;
  readonly label: ComponentChildren;
  readonly hint?: ComponentChildren;
  /** Tells apart the boxes that share a name. */
  readonly value?: string;
  /** A box without it is a confirmation, which no draft keeps. */
  readonly initial?: boolean;
  readonly required?: boolean;
}

export function CheckField({ name, label, hint, value = "on", initial, required }: CheckFieldProps): VNode {
  const issue = useContext(IssuesContext).find((each) => isAbout(each, name) && value === "on");
  const [checked, setChecked] = useEntry(`${name} ${value}`, initial);
  const kept = initial !== undefined && { checked, onChange: () => setChecked(!checked) };
  return (
    <label class="check">
      <input type="checkbox" name={name} value={value} required={required} {...kept} />
      <span>
        {label}
        {hint && <span class="muted small block">{hint}</span>}
        {issue && <span class="field-error small block">This {issue.message}.</span>}
      </span>
    </label>
  );
}

/** Boxes that share `name`, under one label and with one place for what is wrong. */
export function CheckGroup(props: { name: string; label: string; children: ComponentChildren }): VNode {
  const issue = useContext(IssuesContext).find((each) => isAbout(each, props.name));
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      {props.children}
      <p class="field-error" aria-live="polite">
        {issue && `${props.label} ${issue.message}.`}
      </p>
    </fieldset>
  );
}
