import * as z from "zod";
import type { Approval } from "../../../durable-objects/account/approvals.ts";
import type { Session } from "../../../durable-objects/account/sessions.ts";
import { claimApproval } from "../../decide/approvals.ts";
import { AGAIN, untilCommitted } from "../../decide/attempts.ts";
import { checkContracts } from "../../decide/contracts.ts";
import { withNote } from "../../decide/findings.ts";
import { evaluateMatter, type Matter, matterOf } from "../../decide/matter.ts";
import { Repeatable } from "../../decide/replay.ts";
import { actionSchema } from "../../decide/requests.ts";
import { overSpend, spentAfter } from "../../decide/step.ts";
import { findingOfBreach } from "../../engine/contract.ts";
import type { Action, Input } from "../../engine/input.ts";
import type { CallerContext } from "../../http/context.ts";
import { ApiError, notFound } from "../../http/errors.ts";
import { ASKERS } from "../../http/roles.ts";
import { okWith, route } from "../../http/route.ts";
import { callAccount } from "../../platform/objects.ts";
import { label } from "../../platform/schemas.ts";

const claimSchema = okWith({ allowed: z.literal(true), approvalId: z.string(), decisionId: z.string() });
type Claim = z.output<typeof claimSchema>;

export const claim = route({
  name: "claimApproval",
  method: "POST",
  path: "/api/authorize/approval/claim",
  summary: "Claim an approval, once, just before acting",
  description:
    "A 409 has a `status`: `pending`, `rejected`, `expired`, `claimed`, `action_mismatch` or `denied`. It spends nothing.",
  access: ASKERS,
  idempotent: true,
  errors: ["NOT_FOUND"],
  body: z.object({ approvalId: label, action: actionSchema }),
  response: claimSchema,
  handle: (context) => claimApproved(context, context.body.approvalId, context.body.action),
});

/** What stays the same while a claim is attempted again. */
interface Claiming {
  readonly context: CallerContext;
  readonly approvalId: string;
  readonly input: Input;
  readonly repeatable: Repeatable | undefined;
  /** The contract budgets that the account object has found too small. */
  readonly exceeded: Set<string>;
}

/** Spends an approval on its action, or throws the 409 that says why not. */
export function claimApproved(context: CallerContext, approvalId: string, action: Action): Promise<Claim> {
  const input = { kind: "action", action } as const;
  const repeatable = Repeatable.of(context);
  const claiming = {
    context,
    approvalId,
    input,
    repeatable,
    exceeded: new Set<string>(),
  };
  return context.admission.withCaller(() => untilCommitted(() => attempt(claiming)));
}

async function attempt(claiming: Claiming): Promise<Claim | typeof AGAIN> {
  const { context, approvalId, input, repeatable } = claiming;
  const { services, accountId, admission, caller } = context;
  const approval = await callAccount(services.env, accountId, (account) => account.approval(approvalId));
  if (!approval) throw notFound("approval");
  if (approval.askedBy !== caller.credential.id)
    throw refusal("action_mismatch", "Another key asked for this approval.");
  const { agentId, customerId } = approval;
  const matter = await matterOf(services, caller, { input, agentId, customerId });

  if (repeatable) {
    const earlier = await admission.admit({ replayKey: repeatable.key });
    if (earlier?.reason === "answered_before") return repeatable.replay(earlier.replay, matter);
  }
  requireClaimable(approval, matter);
  return spend(claiming, approval, matter);
}

/** The action is judged afresh: the kill switch, a policy or a budget may stop it by now. */
async function spend(
  { context, repeatable, exceeded }: Claiming,
  approval: Approval,
  matter: Matter,
): Promise<Claim | typeof AGAIN> {
  const { effects } = matter;
  const session = await sessionThatPays(context, approval, matter);
  const { broken, charges } = checkContracts(matter, exceeded);
  const findings = [...broken.map(findingOfBreach), ...(session ? overSpend(session, effects) : [])];
  const { verdict } = evaluateMatter(matter, findings);
  if (verdict.decision === "deny") throw refusal("denied", verdict.summary);

  const answer: Claim = { ok: true, allowed: true, approvalId: approval.id, decisionId: approval.decisionId };
  const objection = await context.admission.commit({
    ...claimApproval(matter.caller, approval),
    session: session && { ...session, revision: session.revision + 1, spent: spentAfter(session, effects) },
    charges,
    appliesCharges: true,
    replayKey: repeatable?.key,
    replay: repeatable?.keep(answer, matter, true),
  });
  if (objection?.reason === "over_budget") {
    for (const budget of objection.budgets) exceeded.add(budget);
  }
  return objection ? AGAIN : answer;
}

function requireClaimable(
  { status, fingerprint, claimedAt, expiresAt, note }: Approval,
  matter: Matter,
): void {
  if (!matter.fingerprints.includes(fingerprint))
    throw refusal("action_mismatch", "The approval is for another action.");
  if (claimedAt !== undefined) throw refusal("claimed", "The approval has been claimed already.");
  if (status === "rejected") throw refusal("rejected", withNote("A person rejected the action.", note));
  if (expiresAt <= Date.now()) throw refusal("expired", "The approval has expired. Ask again.");
  if (status === "pending") throw refusal("pending", "Nobody has answered yet.");
}

/** A step that waited for approval draws on its session's budget only now. */
async function sessionThatPays(
  { services, accountId }: CallerContext,
  { sessionId }: Approval,
  { effects }: Matter,
): Promise<Session | undefined> {
  if (sessionId === undefined || !effects.some(({ kind }) => kind === "spend")) return undefined;
  return callAccount(services.env, accountId, (account) => account.session(sessionId));
}

function refusal(status: string, message: string): ApiError {
  return new ApiError("CONFLICT", message, { status, allowed: false });
}
