import type { VNode } from "preact";
import { FIELDS, type Field, OPERATORS } from "../../../../engine/policy/vocabulary.ts";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { Card } from "../../../ui/page.tsx";

const ALL_FIELDS: [string, Field][] = Object.entries(FIELDS);

export function Reference(): VNode {
  return (
    <Card flush title="Writing a condition">
      <ul class="list">
        <li class="muted small">
          An action has effects: <code>rm a && git push</code> deletes a file and writes to a branch. A
          condition is tested on each, and the policy applies if it holds for one.
        </li>
        <Disclosure title="Operators">
          <Terms of={OPERATORS.map(({ example, meaning }) => [example, meaning])} />
        </Disclosure>
        <Disclosure title="Fields of an effect, and their values">
          <Terms of={fieldsWhere((name) => !name.startsWith("action."))} />
        </Disclosure>
        <Disclosure title="Fields of the action as sent">
          <p class="muted small">An allow policy cannot use these.</p>
          <Terms of={fieldsWhere((name) => name.startsWith("action."))} />
        </Disclosure>
      </ul>
    </Card>
  );
}

function fieldsWhere(isWanted: (name: string) => boolean): [string, string][] {
  return ALL_FIELDS.filter(([name]) => isWanted(name)).map(([name, field]) => [name, explain(field)]);
}

function explain({ meaning, values, letters, mayBeUnknown }: Field): string {
  const sentences = [
    values ? `${meaning}: ${values.join(", ")}.` : `${meaning}.`,
    letters && `In ${letters} case.`,
    mayBeUnknown && "If it is not known, a person is asked.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function Terms({ of: terms }: { of: readonly (readonly [string, string])[] }): VNode {
  return (
    <dl class="stack tight">
      {terms.map(([term, meaning]) => (
        <div key={term}>
          <dt>
            <code>{term}</code>
          </dt>
          <dd class="muted small">{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
