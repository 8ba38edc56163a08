import * as z from "zod";
import {
  type Action,
  CHANNELS,
  factsSchema,
  grantSchema,
  MAIN_FIELDS,
  MAX_GRANTS,
  RISK_TOLERANCES,
  usualTypeOf,
} from "../../engine/index.ts";
import type { Limits } from "../../http/route.ts";
import { describeIssue } from "../../http/validate.ts";
import { isJsonNumber } from "../../json/numbers.ts";
import { parseStrictJson } from "../../json/strict.ts";
import type { Entitlement } from "../../plans/entitlements.ts";
import { choice, label, optional } from "../../platform/schemas.ts";

// The parts of a request that several deciding routes share.

export const AUTHORIZE_LIMITS: Limits = { perAddress: 120, perKey: 240 };

const actionForm = z.looseObject({
  type: z.string().describe(`Any string. The usual ones: ${Object.keys(MAIN_FIELDS).join(", ")}.`),
});

const { $schema: _dialect, ...actionDescription } = z.toJSONSchema(actionForm, { io: "input" });

/**
 * An action passes through unchanged: it is judged, and an approval is bound to it, exactly as it was sent.
 * Parsing it as an object would make a copy, from which zod leaves out a member named `__proto__`.
 */
export const actionSchema: z.ZodType<Action, Action> = z
  .any()
  .superRefine(checkAction)
  .meta({ ...actionDescription, examples: [{ type: "shell", command: "git push --force origin main" }] });

export const grantsField = z.array(grantSchema).max(MAX_GRANTS);

export const factsField = optional(factsSchema).describe(
  "What the caller saw on the machine where the action would run. They must not come from the agent.",
);

export const channelField = optional(z.enum(CHANNELS)).describe(
  "Where the agent met the text. Without it, the text is untrusted data. `prompt`, `agent-instructions` and `code` relax the screen, so go by where it came from and never by what it calls itself.",
);

export const askerFields = {
  agentId: optional(label).describe("The agent that asks. A key that is bound to one supplies it."),
  customerId: optional(label).describe("Your customer, on whose behalf the agent acts."),
  riskTolerance: optional(choice(RISK_TOLERANCES)).describe(
    "In place of the account's. Agent and public keys can only make it stricter.",
  ),
};

export const receiptField = optional(z.boolean()).describe("Adds a signed receipt. Pro and above.");

export function entitlementForReceipt({
  receipt,
}: Readonly<Record<string, unknown>>): Entitlement | undefined {
  return receipt === true ? "receipts" : undefined;
}

/** A text that there is something in. It is not trimmed, since receipts hash it as it came. */
export const nonBlankText = z.string().refine((text) => text.trim() !== "", "must not be empty");

/** A tool's arguments. Those that are ambiguous, or no valid body, stay text, which the engine distrusts. */
export function unquotedJson(text: string): unknown {
  if (text.trim() === "") return {};
  try {
    return parseStrictJson(text);
  } catch {
    return text.toWellFormed();
  }
}

function checkAction(sent: unknown, context: z.RefinementCtx): void {
  const { data: action, error } = actionForm.safeParse(sent, { error: describeIssue });
  for (const { path, message } of error?.issues ?? []) {
    context.addIssue({ code: "custom", path, message, continue: false });
  }
  const type = action && usualTypeOf(action);
  if (!action || !type) return;
  const field = MAIN_FIELDS[type];
  const problem = problemWith(field, action[field], typeof action.url === "string" && field !== "url");
  if (problem) context.addIssue({ code: "custom", path: [field], message: `${problem} in a ${type} action` });
}

function problemWith(field: string, value: unknown, hasUrl: boolean): string | undefined {
  const isBlank = value === undefined || value === null || (typeof value === "string" && value.trim() === "");
  if (isBlank) return hasUrl ? undefined : "is required";
  if (typeof value === "string") return undefined;
  if (field === "amount") return isJsonNumber(value) ? undefined : "must be a number";
  const mayBeList = field === "command" || field === "to";
  const isList = Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === "string");
  if (mayBeList) return isList ? undefined : "must be a string or a list of strings";
  return "must be a string";
}
