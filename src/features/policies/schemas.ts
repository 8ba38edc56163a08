import * as z from "zod";
import type { policies } from "../../db/schema/policies.ts";
import {
  type ConditionProblem,
  checkPolicy,
  checkValues,
  DECISIONS,
  KNOWN_RULES,
  NOT_UNDERSTOOD,
  type Policy,
  quote,
} from "../../engine/index.ts";
import { newTimestamps, presentTimestamps } from "../../http/resource.ts";
import type { Frozen } from "../../http/route.ts";
import { newId } from "../../platform/ids.ts";
import { choice, displayName, optional, templateFields, timestamp } from "../../platform/schemas.ts";
import { TEMPLATES } from "./templates.ts";

export const POLICY_ID_PREFIX = "pol";
export const MAX_POLICIES = 500;
/** A bad condition can be slow to refuse, so the check of a list stops after this many. */
const MAX_REFUSED_CONDITIONS = 5;
const MAX_QUOTED_ID = 80;
const MAX_APPROVALS_REQUIRED = 10;
const MAX_APPROVERS = 50;
const MAX_ADDRESS_LENGTH = 254;

const MODES = ["enforce", "shadow"] as const satisfies Policy["mode"][];

export type PolicyRow = typeof policies.$inferSelect;
export type Definition = Omit<Policy, "id">;

const ruleId = z.string().superRefine((id, context) => {
  if (!KNOWN_RULES.has(id))
    context.addIssue(`is “${quote(id, MAX_QUOTED_ID)}”, and no built-in rule has that id`);
  if (id === NOT_UNDERSTOOD.id)
    context.addIssue("cannot be cleared: no policy allows what was not understood");
});

export const conditionFields = {
  decision: choice(DECISIONS),
  when: z
    .string()
    .overwrite((when) => when.toWellFormed())
    .describe("A CEL condition on `effect`, `action`, `agentId` and `customerId`."),
  rules: optional(
    z
      .array(ruleId)
      .min(1, "must name a rule. Leave it out to clear every rule")
      .max(KNOWN_RULES.size)
      .overwrite((ids) => [...new Set(ids)]),
  ).describe("For an allow policy: the built-in rules that it clears. Without it, it clears every rule."),
};

const definitionFields = {
  name: displayName.overwrite((name) => name.toWellFormed()),
  ...conditionFields,
  mode: optional(choice(MODES)).describe("`enforce` by default. `shadow` only reports what it would do."),
  approvalsRequired: optional(z.int().min(1).max(MAX_APPROVALS_REQUIRED)).describe(
    "For a review policy: how many different members must approve. The host's own prompt is then not used.",
  ),
  approvers: optional(
    z
      .array(z.string().trim().toLowerCase().min(1).max(MAX_ADDRESS_LENGTH))
      .min(1, "must name a member. Leave it out to let any approver answer")
      .max(MAX_APPROVERS),
  ).describe("For a review policy: the addresses or ids of the members who may approve."),
};

type Checked = Pick<Policy, "decision" | "when" | "rules" | "approvalsRequired" | "approvers">;

function checkCondition(policy: Checked, context: z.RefinementCtx): void {
  const refusal = refusalOf(policy);
  if (refusal) context.addIssue({ code: "custom", path: [refusal.field], message: refusal.message });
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
      const refusal = refusalOf(policy);
      if (!refusal) continue;
      context.addIssue({ code: "custom", path: [index, refusal.field], message: refusal.message });
      refused += 1;
      if (refused === MAX_REFUSED_CONDITIONS) return;
    }
  });

function refusalOf(policy: Checked): { field: keyof Checked; message: string } | undefined {
  if (policy.rules && policy.decision !== "allow")
    return { field: "rules", message: "can be given only for an allow policy" };
  const { approvalsRequired, approvers } = policy;
  if ((approvalsRequired || approvers) && policy.decision !== "review")
    return {
      field: approvers ? "approvers" : "approvalsRequired",
      message: "can be given only for a review policy",
    };
  if (approvers && approvers.length < (approvalsRequired ?? 1))
    return { field: "approvalsRequired", message: "is more than the number of approvers" };
  const problem = checkPolicy(policy);
  return problem && { field: "when", message: describeProblem(problem) };
}

/**
 * The first condition that compares a field with a value it never has. One that is saved already passes, so that
 * its policy can still be renamed, put in shadow or sent back in a list.
 */
export function findImpossibleValue(
  sent: readonly { when: string }[],
  saved: readonly { when: string }[],
): { index: number; message: string } | undefined {
  const known = new Set(saved.map(({ when }) => when));
  for (const [index, { when }] of sent.entries()) {
    const problem = known.has(when) ? undefined : checkValues(when);
    if (problem) return { index, message: describeProblem(problem) };
  }
  return undefined;
}

function describeProblem({ line, column, message }: ConditionProblem): string {
  return `is wrong at line ${line}, column ${column}: ${message}`;
}

/** Of a request or a row, without the members that are unset. */
export function definitionOf(policy: Pick<ListedPolicy | PolicyRow, keyof Definition>): Definition {
  const { name, decision, when, mode = "enforce", rules, approvalsRequired, approvers } = policy;
  return {
    name,
    decision,
    when,
    mode,
    ...(rules && { rules }),
    ...(approvalsRequired && { approvalsRequired }),
    ...(approvers && { approvers }),
  };
}

/** An unset member is null, so that an update removes it. */
export function columnsOf(definition: Definition): Pick<PolicyRow, keyof Definition> {
  const { rules = null, approvalsRequired = null, approvers = null } = definition;
  return { ...definition, rules, approvalsRequired, approvers };
}

export const definitionSchema = z.object({
  name: z.string(),
  decision: z.enum(DECISIONS),
  when: z.string(),
  mode: z.enum(MODES),
  rules: z.array(z.string()).optional(),
  approvalsRequired: z.int().optional(),
  approvers: z.array(z.string()).optional(),
});

export const policySchema = z.object({
  id: z.string(),
  ...definitionSchema.shape,
  createdAt: timestamp,
  updatedAt: timestamp,
});

export function newPolicyRow(accountId: string, definition: Definition): PolicyRow {
  return { id: newId(POLICY_ID_PREFIX), accountId, ...columnsOf(definition), ...newTimestamps() };
}

export function presentPolicy(row: PolicyRow): Frozen<z.output<typeof policySchema>> {
  return { id: row.id, ...definitionOf(row), ...presentTimestamps(row) };
}
