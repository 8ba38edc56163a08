import * as z from "zod";
import type { policies } from "../../db/schema/policies.ts";
import { checkPolicy, DECISIONS, type Policy } from "../../engine/index.ts";
import { newTimestamps, presentTimestamps } from "../../http/resource.ts";
import { newId } from "../../platform/ids.ts";
import { choice, displayName, optional, templateFields, timestamp } from "../../platform/schemas.ts";
import { TEMPLATES } from "./templates.ts";

export const POLICY_ID_PREFIX = "pol";
export const MAX_POLICIES = 500;
/** A bad condition can be slow to refuse, so the check of a list stops after this many. */
const MAX_REFUSED_CONDITIONS = 5;

const MODES = ["enforce", "shadow"] as const satisfies Policy["mode"][];

export type PolicyRow = typeof policies.$inferSelect;
export type Definition = Omit<Policy, "id">;

export const conditionFields = {
  decision: choice(DECISIONS),
  when: z
    .string()
    .overwrite((when) => when.toWellFormed())
    .describe("A CEL condition on `effect`, `action`, `agentId` and `customerId`."),
};

const definitionFields = {
  name: displayName.overwrite((name) => name.toWellFormed()),
  ...conditionFields,
  mode: optional(choice(MODES)).describe("`enforce` by default. `shadow` only reports what it would do."),
};

function checkCondition(policy: Pick<Policy, "decision" | "when">, context: z.RefinementCtx): void {
  const message = refusalOf(policy);
  if (message) context.addIssue({ code: "custom", path: ["when"], message });
}

const fromTemplate = templateFields(TEMPLATES);

export const newPolicy = z.object({ ...definitionFields, ...fromTemplate }).superRefine(checkCondition);

const readOnlyTime = optional(timestamp).describe("Read-only: a policy may be sent back as it was served.");

const listedPolicy = z.object({
  id: optional(displayName),
  ...definitionFields,
  description: fromTemplate.description,
  createdAt: readOnlyTime,
  updatedAt: readOnlyTime,
});

export const editedPolicy = listedPolicy.superRefine(checkCondition);

export type ListedPolicy = z.output<typeof listedPolicy>;

export const policyList = z
  .array(listedPolicy)
  .max(MAX_POLICIES, { abort: true })
  .superRefine((list, context) => {
    let refused = 0;
    for (const [index, policy] of list.entries()) {
      const message = refusalOf(policy);
      if (!message) continue;
      context.addIssue({ code: "custom", path: [index, "when"], message });
      refused += 1;
      if (refused === MAX_REFUSED_CONDITIONS) return;
    }
  });

function refusalOf(policy: Pick<Policy, "decision" | "when">): string | undefined {
  const problem = checkPolicy(policy);
  return problem && `is wrong at line ${problem.line}, column ${problem.column}: ${problem.message}`;
}

export function definitionOf({
  name,
  decision,
  when,
  mode = "enforce",
}: Pick<ListedPolicy, keyof Definition>): Definition {
  return { name, decision, when, mode };
}

export const definitionSchema = z.object({
  name: z.string(),
  decision: z.enum(DECISIONS),
  when: z.string(),
  mode: z.enum(MODES),
});

export const policySchema = z.object({
  id: z.string(),
  ...definitionSchema.shape,
  createdAt: timestamp,
  updatedAt: timestamp,
});

export function newPolicyRow(accountId: string, definition: Definition): PolicyRow {
  return { id: newId(POLICY_ID_PREFIX), accountId, ...definition, ...newTimestamps() };
}

export function presentPolicy(row: PolicyRow): z.output<typeof policySchema> {
  return { id: row.id, ...definitionOf(row), ...presentTimestamps(row) };
}
