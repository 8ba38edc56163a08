import type { VNode } from "preact";
import type { Finding, SeenFact } from "../../../client/index.ts";
import { Untrusted } from "../../ui/untrusted.tsx";
import { InputFields } from "./input.tsx";

interface SeenProps {
  readonly facts: readonly SeenFact[];
  readonly findings: readonly Finding[];
}

/** What the caller saw on its machine. A script is shown whole, with the lines that the findings quote marked. */
export function Seen({ facts, findings }: SeenProps): VNode {
  const evidence = findings.map(({ evidence }) => evidence);
  return (
    <ul class="stack">
      {facts.map(({ kind, path, name, seen, value }, index) => (
        <li key={index} class="stack tight">
          <p>
            <Untrusted code text={name ? `${path} (${name})` : path} />{" "}
            <span class="muted">
              <Untrusted text={seen} />
            </span>
          </p>
          {value !== undefined && value !== null && (
            <InputFields fields={textsOf(kind, value)} evidence={evidence} />
          )}
        </li>
      ))}
    </ul>
  );
}

function textsOf(name: string, value: unknown): [name: string, text: string][] {
  if (typeof value !== "object" || value === null) return [[name, String(value)]];
  return Object.entries(value).flatMap(([member, inner]) => textsOf(member, inner));
}
