import { JsonError, parseStrictJson } from "../../../json/strict.ts";
import "./try-action.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Action, Output } from "../../../client/index.ts";
import { api } from "../../data/api.ts";
import { reasonIn } from "../../text/action.ts";
import { fieldError } from "../../text/errors.ts";
import { Verdict } from "../../ui/badge.tsx";
import { Segmented } from "../../ui/choice.tsx";
import { TextArea } from "../../ui/fields.tsx";
import { Form } from "../../ui/form.tsx";
import { Card } from "../../ui/page.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { Reasons } from "../parts/reasons.tsx";

type Result = Extract<Output<"simulate">, { results: unknown }>["results"][number];

const KINDS = { shell: "Shell", sql: "SQL", json: "Any action" };
type Kind = keyof typeof KINDS;

const LABELS: Record<Kind, string> = { shell: "Command", sql: "Query", json: "Action as JSON" };
const EXAMPLES: Record<Kind, string> = {
  shell: "git push --force origin main",
  sql: "DELETE FROM customers",
  json: '{"type": "payment", "amount": 25000, "currency": "USD", "to": "new_vendor"}',
};

/** The service's validation errors use this path. */
const FIELD = "actions";

function actionOf(kind: Kind, text: string): Action {
  if (kind === "shell") return { type: "shell", command: text };
  if (kind === "sql") return { type: "sql", query: text };
  try {
    return parseStrictJson(text) as Action;
  } catch (fault) {
    if (!(fault instanceof JsonError)) throw fault;
    throw fieldError(FIELD, `cannot be read: ${fault.path.join(".") || "it"} ${fault.message}`);
  }
}

export function TryAction(): VNode {
  const [kind, setKind] = useState<Kind>("shell");
  const [texts, setTexts] = useState(EXAMPLES);
  const [judged, setJudged] = useState<{ text: string; result: Result | undefined }>();
  const text = texts[kind];
  const judge = async (): Promise<void> => {
    const answer = await api.simulate({ actions: [actionOf(kind, text)] });
    setJudged({ text, result: "results" in answer ? answer.results[0] : undefined });
  };
  const result = judged?.text === text ? judged.result : undefined;
  return (
    <Card title="Try an action" lead="It is judged by your settings. Nothing is run, recorded or charged.">
      <Segmented label="Kind of action" options={KINDS} value={kind} onChange={setKind} />
      <Form key={kind} submit="Judge it" onSubmit={judge} readsOnly>
        <TextArea
          name={FIELD}
          label={LABELS[kind]}
          code
          required
          value={text}
          onInput={(typed) => setTexts({ ...texts, [kind]: typed })}
        />
      </Form>
      <div class="try-result stack" role="status">
        {result && (
          <>
            <div class="row">
              <Verdict decision={result.decision} />
              <span class="muted small">Risk {result.riskScore} of 100</span>
            </div>
            {result.findings.length > 0 ? (
              <Reasons findings={result.findings} />
            ) : (
              <Untrusted text={reasonIn(result.summary)} />
            )}
          </>
        )}
      </div>
    </Card>
  );
}
