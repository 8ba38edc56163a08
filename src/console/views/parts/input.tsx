import "./input.css";
import type { VNode } from "preact";
import type { Action } from "../../../client/index.ts";
import { type DecisionEntry, fieldsOfAction } from "../../text/action.ts";
import { type Evidence, highlight } from "../../text/highlight.ts";
import { Untrusted } from "../../ui/untrusted.tsx";

type Fields = readonly (readonly [name: string, text: string | undefined])[];

/** Names and texts in full, with whatever a finding quotes marked. */
export function InputFields({
  fields,
  evidence = [],
}: {
  fields: Fields;
  evidence?: readonly Evidence[];
}): VNode {
  const rows = fields.flatMap(([name, text]) => (text === undefined ? [] : [{ name, text }]));
  return (
    <dl class="input-fields">
      {rows.map(({ name, text }, row) => (
        <div key={row}>
          <dt>
            <Untrusted text={name} />
          </dt>
          <dd>
            {highlight(text, evidence).map(({ text, isEvidence }, index) => {
              const shown = <Untrusted key={index} code text={text} />;
              return isEvidence ? <mark key={index}>{shown}</mark> : shown;
            })}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function actionFields(action: Action): Fields {
  return [["type", action.type], ...fieldsOfAction(action)];
}

export function inputFields(input: NonNullable<DecisionEntry["input"]>): Fields {
  if (input.kind === "content") return [["content", input.content]];
  const context = ["context", input.context] as const;
  if (input.kind === "action") return [...actionFields(input.action), context];
  return [["scenario", input.scenario], context, ["domain", input.domain]];
}
