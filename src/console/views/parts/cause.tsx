import "./cause.css";
import type { VNode } from "preact";
import type { Finding } from "../../../client/index.ts";
import { pathTo } from "../../data/search-params.ts";
import { Untrusted } from "../../ui/untrusted.tsx";

type Cause = NonNullable<Finding["cause"]>;

const PLACES: Readonly<Record<Cause["origin"], string>> = {
  user: "the user's own words",
  field: "a field of a result",
  text: "the text of a result",
  flagged: "instructions in a result",
  unread: "a result that was not read whole",
};

/** Where a stopped step's destination came from. */
export function CauseOfStop({ cause }: { cause: Cause }): VNode {
  const { origin, destination, decisionId, tool, excerpt } = cause;
  const source = tool ? ["the call of ", <Untrusted key="tool" text={tool} />] : "the step that returned it";
  return (
    <div class="cause small">
      <p>
        {destination ? <Untrusted text={destination} /> : "This step"}{" "}
        {origin === "unread" ? "may have come" : "came"} from {PLACES[origin]}
        {decisionId && [
          ": ",
          <a key="step" href={pathTo("decisions", decisionId)}>
            {source}
          </a>,
        ]}
        .
      </p>
      {excerpt && <FlaggedSpan text={excerpt} />}
    </div>
  );
}

export function FlaggedSpan({ text }: { text: string }): VNode {
  return (
    <blockquote class="flagged-span small">
      <Untrusted text={text} />
    </blockquote>
  );
}
