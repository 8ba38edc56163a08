import type { Approval } from "../../durable-objects/account/approvals.ts";
import type { Action } from "../engine/input.ts";
import type { CallerContext } from "../http/context.ts";
import { callAccount } from "../platform/objects.ts";
import {
  type ApprovalChange,
  claimApproval,
  closeOnReport,
  isClaimable,
  recordOverride,
} from "./approvals.ts";
import { AGAIN, untilCommitted } from "./attempts.ts";
import { checkContracts } from "./contracts.ts";
import { evaluateMatter, type Matter, matterOf } from "./matter.ts";

/** A host's word that a call has run. */
export interface RunReport {
  readonly action: Action;
  readonly sessionId: string | undefined;
  readonly callId?: string | undefined;
  /** The host's name, as people know it. */
  readonly reportedBy: string;
}

/** Closes the approval that this session's own prompt answered, and records a call that ran after a rejection. */
export function reportRan(context: CallerContext, report: RunReport): Promise<void> {
  const input = { kind: "action", action: report.action } as const;
  const exceeded = new Set<string>();

  return context.admission.withCaller((caller) =>
    untilCommitted(async () => {
      const matter = await matterOf(context.services, caller, { input });
      const change = await changeFor(context, matter, report);
      if (!change) return undefined;

      const { charges } = checkContracts(matter, exceeded);
      const objection = await context.admission.commit({ ...change, charges, appliesCharges: true });
      if (objection?.reason === "over_budget") {
        for (const budget of objection.budgets) exceeded.add(budget);
      }
      return objection ? AGAIN : undefined;
    }),
  );
}

async function changeFor(
  context: CallerContext,
  matter: Matter,
  { sessionId, callId, reportedBy }: RunReport,
): Promise<ApprovalChange | undefined> {
  const { caller, fingerprint } = matter;
  const request = {
    askedBy: caller.credential.id,
    fingerprint,
    sessionId,
    callId,
    hostPrompts: true,
  } as const;
  const { pending, answered } = await callAccount(context.services.env, context.accountId, (account) =>
    account.approvalsOfResult(request),
  );
  if (pending && sessionId !== undefined) return closeOnReport(context, pending, reportedBy);

  const wasPromptedHere = (approval: Approval): boolean =>
    approval.hostPrompts === true && approval.sessionId === sessionId;
  const [latest] = answered;
  if (latest?.status === "rejected") {
    return isOverride(latest, matter) ? recordOverride(context, latest, reportedBy) : undefined;
  }
  const approved = answered.find((approval) => isClaimable(approval) && wasPromptedHere(approval));
  return approved && claimApproval(caller, approved);
}

/** A call that a change of settings has allowed since the rejection overrides nothing. */
function isOverride(rejected: Approval, matter: Matter): boolean {
  const { verdict } = evaluateMatter(matter, []);
  const isCleared = verdict.decision === "allow" && verdict.cleared.length > 0;
  return !isCleared && (rejected.expiresAt > Date.now() || verdict.decision !== "allow");
}
