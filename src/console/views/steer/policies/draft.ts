import type { Input, Policy } from "../../../../client/index.ts";
import { api } from "../../../data/api.ts";

export type Draft = Omit<Policy, "id" | "createdAt" | "updatedAt">;

export function draftOf({ id: _id, createdAt: _created, updatedAt: _updated, ...draft }: Policy): Draft {
  return draft;
}

/** The members that only one decision has. */
export const UNSET = { rules: undefined, approvalsRequired: undefined, approvers: undefined };

/** Entries are kept as JSON, so one that was cleared is `null`. */
export function withEntries(draft: Draft, entries: object): Draft {
  const entered = Object.entries(entries).map(([name, value]) => [name, value ?? undefined]);
  return { ...draft, ...Object.fromEntries(entered) };
}

const LARGEST_PAGE = 200;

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
