import "./log.css";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import { oneOf, type Params } from "../../data/search-params.ts";
import { revealAsText } from "../../text/reveal.ts";
import { Button } from "../../ui/button.tsx";
import { Segmented } from "../../ui/choice.tsx";
import { useKnownAgents } from "../parts/agent-field.tsx";
import { FilterInput } from "./filter-input.tsx";
import { KINDS, kindIn, LINKED } from "./filters.ts";

const VERDICTS = { any: "Any", allow: "Allow", stopped: "Stopped", review: "Review", deny: "Deny" };
type Verdict = keyof typeof VERDICTS;

interface FilterBarProps {
  readonly params: Params;
  readonly onChange: (changes: Params) => void;
}

export function FilterBar({ params, onChange }: FilterBarProps): VNode {
  const agents = useKnownAgents();
  const setAgent = (typed: string): void => {
    const name = agents.includes(typed) ? "agentId" : "agentLike";
    onChange({ agentId: undefined, agentLike: undefined, unnamed: undefined, [name]: typed });
  };
  return (
    <search class="log-filters row">
      <FilterInput
        label="Search"
        placeholder="Search text or an id"
        type="search"
        value={params.q}
        onChange={(q) => onChange({ q })}
      />
      <FilterInput
        label="Agent"
        type="search"
        suggestions={agents}
        value={params.agentId ?? params.agentLike}
        onChange={setAgent}
      />
      <FilterInput
        label="Day"
        type="date"
        value={params.day}
        onChange={(day) => onChange({ day, from: undefined, to: undefined })}
      />
      <select
        aria-label="Kind of entry"
        value={kindIn(params)}
        onChange={({ currentTarget }) => onChange({ ...paramsOf("any"), kind: currentTarget.value })}
      >
        {Object.entries(KINDS).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
      <Segmented
        label="Verdict"
        options={VERDICTS}
        value={verdictIn(params)}
        onChange={(verdict) => onChange(paramsOf(verdict))}
      />
      {Object.entries(LINKED).map(([name, wordsFor]) => {
        const value = params[name];
        return (
          value && (
            <Button key={name} icon={X} onClick={() => onChange({ [name]: undefined })}>
              <span class="truncate">{revealAsText(wordsFor(value))}</span>
            </Button>
          )
        );
      })}
    </search>
  );
}

function verdictIn({ stopped, decision }: Params): Verdict {
  return oneOf(["allow", "review", "deny"], decision) ?? (stopped === "true" ? "stopped" : "any");
}

/** Only decisions have a verdict, so choosing one drops the kind. */
function paramsOf(verdict: Verdict): Params {
  const none = { decision: undefined, stopped: undefined };
  if (verdict === "any") return none;
  return {
    ...none,
    kind: undefined,
    ...(verdict === "stopped" ? { stopped: "true" } : { decision: verdict }),
  };
}
