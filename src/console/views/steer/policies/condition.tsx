import "./condition.css";
import type { VNode } from "preact";
import { useContext, useId, useMemo, useState } from "preact/hooks";
import type { Decision, Output } from "../../../../client/index.ts";
import { usePaused } from "../../../data/paused.ts";
import { useQuery } from "../../../data/query.ts";
import { messageOf } from "../../../text/errors.ts";
import { reveal } from "../../../text/reveal.ts";
import { Segmented } from "../../../ui/choice.tsx";
import { CodeBlock } from "../../../ui/code.tsx";
import { IssuesContext, isAbout } from "../../../ui/form.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Builder } from "./builder/builder.tsx";
import { hasMistake } from "./builder/mistakes.ts";
import { readCondition } from "./builder/read.ts";

type Problem = NonNullable<Output<"checkPolicy">["problem"]>;

interface ConditionProps {
  readonly decision: Decision;
  readonly when: string;
  readonly onInput: (when: string) => void;
}

const VIEWS = { builder: "Builder", cel: "CEL" };

/** The service checks the condition at each pause. In CEL, a fault is underlined where it stands. */
export function ConditionField({ decision, when, onInput }: ConditionProps): VNode {
  const id = useId();
  const [wanted, setWanted] = useState<keyof typeof VIEWS>("builder");
  const read = useMemo(() => readCondition(when), [when]);
  const groups = wanted === "builder" ? read : undefined;
  const paused = usePaused(when);
  const query = useQuery("checkPolicy", { decision, when: paused }, { skip: paused.trim() === "" });
  const { data, error } = paused === when ? query : { data: undefined, error: undefined };
  const problem = data?.problem;
  const note = groups && problem ? problem.message : noteOn(data, error);
  const refusal = useContext(IssuesContext).find((issue) => isAbout(issue, "when"));
  const type = (text: string): void => {
    // The builder must not take over halfway through, once the text happens to suit it.
    setWanted("cel");
    onInput(text);
  };

  return (
    <div class="field">
      <div class="row">
        <label class="grow condition-label" for={id}>
          Condition
        </label>
        <Segmented
          label="How to write the condition"
          options={VIEWS}
          value={groups ? "builder" : "cel"}
          onChange={setWanted}
        />
      </div>
      <input type="hidden" name="when" value={when} />
      {groups ? (
        <Builder when={when} read={groups} mayReadAction={decision !== "allow"} onInput={onInput} />
      ) : (
        <div class="condition">
          <pre aria-hidden>{problem ? <Marked text={when} problem={problem} /> : `${when} `}</pre>
          <textarea
            id={id}
            required
            spellcheck={false}
            autocapitalize="off"
            placeholder="effect.kind == 'spend' && effect.amount > 500"
            value={when}
            aria-invalid={Boolean(problem)}
            aria-describedby={`${id}-note`}
            onInput={(event) => type(event.currentTarget.value)}
          />
        </div>
      )}
      <p id={`${id}-note`} class={problem ? "field-error" : "muted"} aria-live="polite">
        {!(groups && hasMistake(groups)) && <Untrusted text={note} />}
      </p>
      {refusal && !data?.valid && (
        <p class="field-error" role="alert">
          Not saved: the condition {problem ? "is wrong" : <Untrusted text={refusal.message} />}.
        </p>
      )}
      {wanted === "builder" && !read && (
        <p class="muted">The builder cannot show this condition, so it stays in CEL.</p>
      )}
      {reveal(when).some(({ kind }) => kind !== "text") && (
        <>
          <Notice tone="warn">The condition has characters that are hidden or look like others:</Notice>
          <CodeBlock text={when} />
        </>
      )}
    </div>
  );
}

function noteOn(checked: Output<"checkPolicy"> | undefined, error: unknown): string {
  if (error) return `It could not be checked. ${messageOf(error)}`;
  if (!checked) return "It is tested on each effect of an action.";
  const { problem } = checked;
  return problem
    ? `Line ${problem.line}, column ${problem.column}: ${problem.message}`
    : "The condition is valid.";
}

/** The added space takes the mark of something that is missing at the end. */
function Marked({ text, problem: { start, end } }: { text: string; problem: Problem }): VNode {
  const padded = `${text} `;
  const stop = Math.max(end, start + 1);
  return (
    <>
      {padded.slice(0, start)}
      <mark>{padded.slice(start, stop)}</mark>
      {padded.slice(stop)}
    </>
  );
}
