import type { Input, Policy } from "../../../../client/index.ts";
import { api } from "../../../data/api.ts";
import { type FormDraft, useDraft } from "../../../data/draft.ts";
import { useStore } from "../../../data/store.ts";
import { LARGEST_PAGE } from "../../../ui/table.tsx";

export type Draft = Omit<Policy, "id" | "createdAt" | "updatedAt">;

export function draftOf({ id: _id, createdAt: _created, updatedAt: _updated, ...draft }: Policy): Draft {
  return draft;
}

/** The members that only one decision has. */
export const UNSET = { rules: undefined, approvalsRequired: undefined, approvers: undefined };

interface PolicyDraft {
  readonly draft: Draft;
  readonly change: (changes: Partial<Draft>) => void;
  /** For the form. */
  readonly entered: FormDraft;
}

/** `initial` with the person's changes, which are kept under `name` until they are saved. */
export function usePolicyDraft(name: string, initial: Draft): PolicyDraft {
  const entered = useDraft(name);
  // Entries are kept as JSON, so one that was cleared is `null`.
  const entries = Object.entries(useStore(entered).entries).map(([field, value]) => [
    field,
    value ?? undefined,
  ]);
  const change = (changes: Partial<Draft>): void => {
    for (const [field, value] of Object.entries(changes)) entered.enter(field, value ?? null);
  };
  return { draft: { ...initial, ...Object.fromEntries(entries) }, change, entered };
}

/** The account's policies as they would be with the draft enforced, in place of the policy `id` if any. */
export async function settingsWith(draft: Draft, id: string | undefined): Promise<Input<"simulate">> {
  const tried = { ...draft, name: draft.name.trim() || "Draft", mode: "enforce" } as const;
  if (!id) return { policies: [tried], keepExisting: true };
  const policies: Draft[] = [tried];
  for await (const other of api.each("listPolicies", { limit: LARGEST_PAGE })) {
    if (other.id !== id) policies.push(draftOf(other));
  }
  return { policies };
}
