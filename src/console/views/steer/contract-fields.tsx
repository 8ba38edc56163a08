import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Input, Item } from "../../../client/index.ts";
import { api } from "../../data/api.ts";
import { useEntry } from "../../data/draft.ts";
import { countOf } from "../../text/format.ts";
import { ActionButton } from "../../ui/button.tsx";
import { SelectField, TextField } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form.tsx";
import { Notice } from "../../ui/states.tsx";
import { AgentField } from "../parts/agent-field.tsx";
import { GrantFields, grantsFrom } from "./grant-fields.tsx";

export type Contract = Item<"listContracts">;

export const TERMS = {
  allowedTypes: "Types of action",
  allowedTools: "Tools and programs",
  allowedHosts: "Hosts",
  maxPerHour: "Actions an hour",
  maxSpendPerDay: "Spending a day",
};
export const LISTS = ["allowedTypes", "allowedTools", "allowedHosts"] as const;
type List = (typeof LISTS)[number];

const EXAMPLES = { allowedTypes: "shell, http", allowedTools: "git, npm", allowedHosts: "*.example.com" };
const MODES = { monitor: "Report it", enforce: "Report and deny it" };

/** A list that allows nothing must differ from a blank one, which allows anything. */
const NOTHING = "(none)";

function textOf(list: readonly string[] | null | undefined): string {
  return list?.length === 0 ? NOTHING : (list ?? []).join(", ");
}

function listOf(text: string | undefined): string[] | null {
  if (text === undefined) return null;
  const names = text === NOTHING ? [] : text.split(",");
  return names.map((name) => name.trim()).filter(Boolean);
}

export function contractFrom(values: Values): Input<"createContract"> {
  return {
    agentId: values.text("agentId").trim(),
    mode: values.text("mode") as Contract["mode"],
    allowedTypes: listOf(values.optional("allowedTypes")),
    allowedTools: listOf(values.optional("allowedTools")),
    allowedHosts: listOf(values.optional("allowedHosts")),
    maxPerHour: values.number("maxPerHour") ?? null,
    maxSpendPerDay: values.number("maxSpendPerDay") ?? null,
    grants: grantsFrom(values),
  };
}

function textsOf(lists: Partial<Pick<Contract, List>>): Record<List, string> {
  return {
    allowedTypes: textOf(lists.allowedTypes),
    allowedTools: textOf(lists.allowedTools),
    allowedHosts: textOf(lists.allowedHosts),
  };
}

const NO_DECISIONS = "No agent of this name has made a decision. Check its spelling.";
const NOTHING_ALLOWED =
  "None of this agent's stored actions was allowed or approved, so there is nothing to draft from.";

/** The lists as a draft filled them in, and as they were before. */
type Drafted = Record<"lists" | "before", Record<List, string>>;

export function ContractFields({ contract }: { contract: Partial<Contract> }): VNode {
  const [agentId, setAgentId] = useEntry("agentId", contract.agentId ?? "");
  const [lists, setLists] = useEntry("lists", textsOf(contract));
  const [drafted, setDrafted] = useEntry<Drafted | null>("drafted", null);
  const [note, setNote] = useState<string>();
  const isRebound = contract.id !== undefined && agentId.trim() !== contract.agentId;
  const fill = async (): Promise<void> => {
    const { draft, decisions } = await api.draftContract({ agentId: agentId.trim() });
    if (!draft) return setNote(decisions === 0 ? NO_DECISIONS : NOTHING_ALLOWED);
    setDrafted({ lists: textsOf(draft), before: drafted?.before ?? lists });
    setLists(textsOf(draft));
    setNote(
      `Drafted from ${countOf(decisions, "decision")}, with what people approved. Read it: it also allows whatever slipped through.`,
    );
  };
  // What was drafted for one agent says nothing about the next. A list that has been edited since stays.
  const changeAgent = (text: string): void => {
    setAgentId(text);
    setNote(undefined);
    if (!drafted) return;
    const untouched = LISTS.filter((term) => lists[term] === drafted.lists[term]);
    setLists({ ...lists, ...Object.fromEntries(untouched.map((term) => [term, drafted.before[term]])) });
    setDrafted(null);
  };
  return (
    <>
      <div class="fields">
        <AgentField
          required
          value={agentId}
          onInput={changeAgent}
          hint={isRebound && "For another agent, breaches and budgets start afresh."}
        />
        <SelectField name="mode" label="On a breach" options={MODES} initial={contract.mode} />
      </div>
      <div class="row">
        <p class="muted small grow">
          Put commas between names. A blank term allows anything, and {NOTHING} allows nothing.
        </p>
        <ActionButton small readsOnly action={fill} disabled={agentId.trim() === ""}>
          Draft from its past
        </ActionButton>
      </div>
      {note && <Notice tone="info">{note}</Notice>}
      {LISTS.map((term) => (
        <TextField
          key={term}
          name={term}
          label={TERMS[term]}
          placeholder={`Any, or such as ${EXAMPLES[term]}`}
          value={lists[term]}
          onInput={(text) => setLists({ ...lists, [term]: text })}
        />
      ))}
      <div class="fields">
        {(["maxPerHour", "maxSpendPerDay"] as const).map((term) => (
          <TextField
            key={term}
            name={term}
            label={TERMS[term]}
            type="number"
            placeholder="No limit"
            initial={contract[term]}
          />
        ))}
      </div>
      <GrantFields grants={contract.grants ?? []} />
    </>
  );
}
