import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { GatehouseError } from "../../../../client/errors.ts";
import type { Decision } from "../../../../client/index.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { useHasRole } from "../../../data/account.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { oneOf, useSearchParams } from "../../../data/search-params.ts";
import type { ViewProps } from "../../../shell/section.ts";
import { SelectField, TextField } from "../../../ui/fields.tsx";
import { Form, type Values } from "../../../ui/form.tsx";
import { RestoredNotice } from "../../../ui/form-notices.tsx";
import { Card, Page } from "../../../ui/page.tsx";
import { Loaded, Notice } from "../../../ui/states.tsx";
import { toast } from "../../../ui/toast.tsx";
import { DeleteButton, OwnersNote } from "../../parts/owner-actions.tsx";
import { ApproverFields } from "./approvers.tsx";
import { Clearance, RulesField, requireConsent, rulesIn } from "./clearance.tsx";
import { ConditionField } from "./condition.tsx";
import { type Draft, draftOf, UNSET, usePolicyDraft } from "./draft.ts";
import { PolicyHistory } from "./history.tsx";
import { Reference } from "./reference.tsx";
import { Replay } from "./replay.tsx";
import { ShadowMatches } from "./shadow.tsx";

const BACK = { href: "/console/policies", label: "Policies" };
const DECISIONS = { deny: "Deny", review: "Ask a person", allow: "Allow" };
const DECISION_HINTS: Record<Decision, string> = {
  deny: "The action is denied.",
  review: "It waits for an approval, unless something denies it.",
  allow: "Built-in findings about the effect are cleared.",
};
const MODES = { enforce: "Enforce", shadow: "Shadow" };
const MODE_HINTS = {
  enforce: "Applies from the next request on.",
  shadow: "Only notes what it would have done.",
};

export default function PolicyView({ id }: ViewProps): VNode {
  return id ? <SavedPolicy id={id} /> : <NewPolicy />;
}

/** A template or a detected pattern hands its draft over in the address. */
function NewPolicy(): VNode {
  const [{ name = "", when = "", rules = "", decision }] = useSearchParams();
  const known = oneOf(["allow", "review", "deny"], decision) ?? "review";
  return (
    <Page title="New policy" back={BACK}>
      <Editor initial={{ name, when, decision: known, mode: "enforce", rules: rulesIn(rules) }} />
    </Page>
  );
}

function SavedPolicy({ id }: { id: string }): VNode {
  const { route } = useLocation();
  const query = useQuery("getPolicy", { id });
  const policy = query.data?.policy;
  const isGone = query.error instanceof GatehouseError && query.error.status === 404;
  const revisions = useQuery("getPolicyHistory", { id }, { skip: !isGone }).data?.history;
  if (isGone && revisions)
    return <DeletedPolicy id={id} name={revisions.find(({ policy }) => policy)?.policy?.name} />;
  const remove = policy && (
    <DeleteButton
      name={`“${policy.name}”`}
      onDelete={() => api.deletePolicy({ id }).then(() => route(BACK.href))}
    >
      It stops applying at once. Its history stays under Deleted, from where it can be brought back.
    </DeleteButton>
  );
  return (
    <Page title={policy?.name ?? "Policy"} back={BACK} actions={remove}>
      <Loaded query={query}>
        {({ policy }) => <Editor id={id} initial={draftOf(policy)} savedAt={policy.updatedAt} />}
      </Loaded>
    </Page>
  );
}

function DeletedPolicy({ id, name = "Deleted policy" }: { id: string; name: string | undefined }): VNode {
  const [version, setVersion] = useState<Draft>();
  return (
    <Page title={name} back={{ href: "/console/policies/deleted", label: "Deleted policies" }}>
      <Notice>This policy was deleted. Load a version to save it as a new policy.</Notice>
      {version && <Editor initial={version} />}
      <PolicyHistory id={id} onLoad={setVersion} />
    </Page>
  );
}

function Editor({ id, initial, savedAt }: { id?: string; initial: Draft; savedAt?: string }): VNode {
  const { route } = useLocation();
  const isOwner = useHasRole(OWNERS);
  const { draft, change, entered } = usePolicyDraft(id ?? `new policy ${JSON.stringify(initial)}`, initial);
  const save = async (values: Values): Promise<void> => {
    await requireConsent(draft, values);
    await (id
      ? api.updatePolicy({ id, ...values.withExpected({ ...UNSET, ...draft }) })
      : api.createPolicy(draft));
  };
  const leave = (): void => {
    toast("The policy is saved.");
    route(BACK.href);
  };
  const load = (version: Draft): void => {
    change({ ...UNSET, ...version });
    scrollTo({ top: 0 });
    toast("That version is in the editor. It is not saved yet.");
  };
  const fields = <DraftFields draft={draft} onChange={change} />;
  return (
    <div class="with-aside">
      <div class="stack">
        <Card>
          {isOwner ? (
            <Form submit="Save policy" edits={initial} draft={entered} onSubmit={save} onDone={leave}>
              {fields}
            </Form>
          ) : (
            <>
              <RestoredNotice draft={entered} />
              {fields}
            </>
          )}
          <OwnersNote to="save a policy" />
        </Card>
        {id && savedAt && initial.mode === "shadow" && <ShadowMatches id={id} since={savedAt} />}
        <Replay draft={draft} id={id} />
        {id && <PolicyHistory id={id} onLoad={load} />}
      </div>
      <Reference />
    </div>
  );
}

function DraftFields({
  draft,
  onChange,
}: {
  draft: Draft;
  onChange: (changes: Partial<Draft>) => void;
}): VNode {
  const { name, decision, when, mode } = draft;
  return (
    <>
      <TextField name="name" label="Name" required value={name} onInput={(name) => onChange({ name })} />
      <ConditionField decision={decision} when={when} onInput={(when) => onChange({ when })} />
      <div class="fields">
        <SelectField
          name="decision"
          label="When it holds"
          options={DECISIONS}
          hint={DECISION_HINTS[decision]}
          value={decision}
          onInput={(decision) =>
            onChange({
              decision: decision as Decision,
              ...UNSET,
            })
          }
        />
        <SelectField
          name="mode"
          label="Mode"
          options={MODES}
          hint={MODE_HINTS[mode]}
          value={mode}
          onInput={(mode) => onChange({ mode: mode as Draft["mode"] })}
        />
      </div>
      {decision === "allow" && <RulesField rules={draft.rules} onInput={(rules) => onChange({ rules })} />}
      {decision === "review" && <ApproverFields draft={draft} onChange={onChange} />}
      <Clearance draft={draft} />
    </>
  );
}
