import "./reasons.css";
import type { VNode } from "preact";
import type { Finding } from "../../../client/index.ts";
import { pathTo } from "../../data/search-params.ts";
import { Status } from "../../ui/badge.tsx";
import { Untrusted, WithCode } from "../../ui/untrusted.tsx";
import { CauseOfStop } from "./cause.tsx";

export function isPolicyId(ruleId: string): boolean {
  return ruleId.startsWith("pol_");
}

/** `detailed` adds what each finding quotes, and its place in the public catalogues. */
export function Reasons({
  findings,
  detailed = false,
}: {
  findings: readonly Finding[];
  detailed?: boolean;
}): VNode {
  return (
    <ul class="reasons stack">
      {findings.map(({ ruleId, severity, message, suggestion, evidence, taxonomy, cause }, index) => (
        <li key={index}>
          <Status value={severity} />
          <p>
            <Untrusted text={message} />
          </p>
          {cause && <CauseOfStop cause={cause} />}
          {suggestion && (
            <p class="muted small">
              <WithCode text={suggestion} />
            </p>
          )}
          {detailed && evidence && (
            <p class="muted small">
              Evidence: <Untrusted code text={evidence} />
            </p>
          )}
          {isPolicyId(ruleId) && (
            <a class="small" href={pathTo("policies", ruleId)}>
              Open the policy
            </a>
          )}
          {detailed && !isPolicyId(ruleId) && <code>{[ruleId, ...taxonomy].join(" · ")}</code>}
        </li>
      ))}
    </ul>
  );
}
