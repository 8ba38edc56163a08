import { Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { Button } from "../../../../ui/button.tsx";
import { Options } from "../../../../ui/fields.tsx";
import { Suggestions } from "../../../../ui/suggestions.tsx";
import { useKnownAgents } from "../../../parts/agent-field.tsx";
import {
  type Clause,
  fieldOf,
  isNumeric,
  joinerOf,
  LABELS,
  newClause,
  operatorsOf,
  type Subject,
  takesValues,
  wordsOf,
} from "./clauses.ts";
import { mistakeIn } from "./mistakes.ts";

const EXAMPLES: Partial<Record<Subject, string>> = {
  "effect.program": "terraform",
  "effect.command": "--force",
  "effect.host": "example.com",
  "effect.branch": "main",
  "effect.context": "prod-eu",
  "effect.currency": "USD",
  "action.type": "sql",
  "action.tool": "send_email",
  "action.method": "POST",
  "action.query": "truncate",
};

interface ClauseProps {
  readonly clause: Clause;
  readonly number: number;
  readonly mayReadAction: boolean;
  readonly onChange: (clause: Clause) => void;
  readonly onRemove: () => void;
}

export function ClauseFields({ clause, number, mayReadAction, onChange, onRemove }: ClauseProps): VNode {
  const { subject, values } = clause;
  const subjects = Object.entries(LABELS).filter(
    ([name]) => mayReadAction || name === subject || !name.startsWith("action."),
  );
  const operators = operatorsOf(subject);
  const mistake = values.map((value) => mistakeIn(clause, value)).find(Boolean);
  const pickOperator = (words: string): void => {
    const operator = operators.find((each) => wordsOf(each) === words);
    const changed = { ...clause, ...operator };
    onChange({
      ...changed,
      values: values.length > 0 ? values.map((value) => tidied(changed, value)) : [""],
    });
  };
  return (
    <div class="clause">
      <select
        aria-label={`Subject ${number}`}
        title={fieldOf(subject).meaning}
        value={subject}
        onInput={({ currentTarget }) => onChange(newClause(currentTarget.value as Subject))}
      >
        <Options of={Object.fromEntries(subjects)} />
      </select>
      <select
        aria-label={`Test ${number}`}
        value={wordsOf(clause)}
        onInput={({ currentTarget }) => pickOperator(currentTarget.value)}
      >
        {operators.map(wordsOf).map((words) => (
          <option key={words} value={words}>
            {words}
          </option>
        ))}
      </select>
      {takesValues(clause) && <ValueFields clause={clause} number={number} onChange={onChange} />}
      <Button look="quiet" small icon={X} label={`Remove test ${number}`} onClick={onRemove} />
      {mistake && (
        <p class="field-error" role="alert">
          {mistake}
        </p>
      )}
    </div>
  );
}

function ValueFields({
  clause,
  number,
  onChange,
}: Pick<ClauseProps, "clause" | "number" | "onChange">): VNode {
  const { subject, values } = clause;
  const setValues = (changed: readonly string[]): void => onChange({ ...clause, values: changed });
  return (
    <div class="clause-values">
      {values.map((value, index) => (
        <div key={index} class="clause-value">
          {index > 0 && <span class="muted small">{joinerOf(clause)}</span>}
          <ValueField
            clause={clause}
            label={index === 0 ? `Value ${number}` : `Value ${number}.${index + 1}`}
            value={value}
            onInput={(text) => setValues(values.with(index, text))}
          />
          {index > 0 && (
            <Button
              look="quiet"
              small
              icon={X}
              label={`Remove value ${number}.${index + 1}`}
              onClick={() => setValues(values.toSpliced(index, 1))}
            />
          )}
          {index === 0 && !isNumeric(subject) && (
            <Button
              look="quiet"
              small
              icon={Plus}
              label={`Add a value to test ${number}`}
              onClick={() => setValues([...values, ""])}
            />
          )}
        </div>
      ))}
    </div>
  );
}

interface ValueProps {
  readonly clause: Clause;
  readonly label: string;
  readonly value: string;
  readonly onInput: (value: string) => void;
}

function ValueField({ clause, label, value, onInput }: ValueProps): VNode {
  const list = useId();
  const agents = useKnownAgents();
  const { values } = fieldOf(clause.subject);
  const control = {
    "aria-label": label,
    required: true,
    value,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }): void => onInput(currentTarget.value),
  };
  if (values) {
    // A saved policy may name a value that does not exist. It is shown, so that it can be mended.
    const choices = [...values, value].map((choice) => [choice, choice]);
    return (
      <select {...control}>
        <Options of={{ ...Object.fromEntries([["", ""], ...choices]), "": "Choose…" }} />
      </select>
    );
  }
  if (isNumeric(clause.subject)) return <input {...control} type="number" step="any" />;
  return (
    <>
      <input
        {...control}
        list={list}
        ref={(input) => input?.setCustomValidity(mistakeIn(clause, value) ?? "")}
        placeholder={clause.test === "mailDomain" ? "example.com" : EXAMPLES[clause.subject]}
        spellcheck={false}
        autocapitalize="off"
        onChange={({ currentTarget }) => onInput(tidied(clause, currentTarget.value))}
      />
      <Suggestions id={list} values={clause.subject === "agentId" ? agents : []} />
    </>
  );
}

/** Takes a name as people paste it, with spaces, capitals or a whole URL, which would never match. */
function tidied({ subject, test }: Clause, text: string): string {
  if (test === "mailDomain") return text.trim().replace(/^.*@/, "");
  if (test !== "is" && test !== "domain") return text;
  const name = text.trim();
  if (test === "domain")
    return URL.parse(name.replace(/^(?:\w+:\/\/)?(?:\*?\.)?/, "https://"))?.hostname ?? name;
  const { letters } = fieldOf(subject);
  if (!letters) return name;
  return letters === "lower" ? name.toLowerCase() : name.toUpperCase();
}
