import * as z from "zod";
import type { DecisionRecord } from "../../db/records.ts";
import { publishedKeys } from "../../db/signing.ts";
import { recordedContents } from "../../decide/receipt.ts";
import type { CallerContext } from "../../http/context.ts";
import { okWith, route } from "../../http/route.ts";
import { invalid, notFound } from "../../platform/errors.ts";
import { maySee, READERS_AND_AGENTS } from "../../platform/roles.ts";
import { label, optional } from "../../platform/schemas.ts";
import { canonicalJson } from "../../proof/canonical.ts";
import { type Check, checked, checkSchema, failed, isValid, skipped } from "../../proof/checks.ts";
import { checkReceipt, type Receipt } from "../../proof/receipt.ts";
import { proveEntry } from "./prove-entry.ts";

export const verifyDecision = route({
  name: "verifyDecision",
  method: "POST",
  path: "/api/decision/verify",
  summary: "Check a receipt or a recorded decision",
  description: "This is the service's own word. `gatehouse verify` makes the same checks without it.",
  access: READERS_AND_AGENTS,
  body: z.object({
    receipt: optional(z.record(z.string(), z.unknown())).describe("A decision's `meta.receipt`."),
    decisionId: optional(label.trim()),
  }),
  response: okWith({ valid: z.boolean(), checks: z.array(checkSchema) }),
  errors: ["NOT_FOUND"],
  async handle(context) {
    const { receipt, decisionId } = context.body;
    const checks = receipt
      ? await checksOfReceipt(context, receipt, decisionId)
      : await checksOfId(context, decisionId);
    return { ok: true, valid: isValid(checks), checks };
  },
});

async function checksOfId(context: CallerContext, decisionId: string | undefined): Promise<Check[]> {
  if (decisionId === undefined) throw invalid("", "must have a receipt or a decisionId");
  const entry = await proveEntry(context, decisionId);
  if (!entry) throw notFound("decision");
  return entry.checks;
}

async function checksOfReceipt(
  context: CallerContext,
  receipt: object,
  decisionId?: string,
): Promise<Check[]> {
  const checks = checkReceipt(receipt, await publishedKeys(context.services));
  if (!isValid(checks)) return checks;

  const { contents } = receipt as Receipt;
  if (decisionId !== undefined && decisionId !== contents.decisionId) {
    return [...checks, failed("decisionId", `The receipt is for another decision, ${contents.decisionId}.`)];
  }
  return [...checks, ...(await checkAgainstLedger(context, contents))];
}

async function checkAgainstLedger(context: CallerContext, contents: Receipt["contents"]): Promise<Check[]> {
  if (contents.accountId !== context.accountId || !maySee(context.caller.credential, contents.actor)) {
    return [skipped("ledger", "This key may not read the decision, so the ledger was not consulted.")];
  }
  const entry = await proveEntry(context, contents.decisionId);
  if (!entry) return [failed("ledger", "The receipt is genuine, but the log no longer has its decision.")];
  if (!isValid(entry.checks)) return entry.checks;

  const recorded = { ...contents, ...recordedContents(entry.record as DecisionRecord) };
  const agreement = checked("ledger", canonicalJson(recorded) === canonicalJson(contents), {
    yes: "The ledger's record says the same as the receipt.",
    no: "The ledger's record differs from the receipt.",
  });
  return [...entry.checks, agreement];
}
