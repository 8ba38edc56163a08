import type { Approval, ApprovalRequest, EarlierApprovals } from "../../durable-objects/account/approvals.ts";
import { excerptIfTooLarge } from "../db/entries.ts";
import type { Finding } from "../engine/finding.ts";
import { conclude, type Verdict } from "../engine/verdict.ts";
import type { CallerContext } from "../http/context.ts";
import { keepsText } from "../plans/storage.ts";
import { canonicalJson } from "../proof/canonical.ts";
import {
  type ApprovalChange,
  claimApproval,
  earlierApprovals,
  isClaimable,
  requestApproval,
} from "./approvals.ts";
import { maskedContent } from "./content.ts";
import { approvedFinding, rejectedBeforeFinding, rejectedFinding, unshowableFinding } from "./findings.ts";
import type { Matter } from "./matter.ts";
import type { Question } from "./question.ts";

/** A page of approvals is read whole, and the text that they hold is outside the storage allowance. */
const MAX_HELD_LENGTH = 64_000;

export interface Referral {
  readonly verdict: Verdict;
  /** The approval that the decision names. */
  readonly approval?: Approval;
  readonly change?: ApprovalChange;
}

/** Puts a `review` to a person, or settles it by the answer that a person has already given. */
export async function referToPerson(
  context: CallerContext,
  question: Question,
  matter: Matter,
  verdict: Verdict,
  decisionId: string,
): Promise<Referral> {
  const resumes = question.approval === "resume";
  // A rejection that was remembered denies by itself, and its note must still reach the agent.
  const isRememberedDeny = resumes && matter.precedent?.decision === "deny";
  const needsPerson = verdict.decision === "review" && question.approval !== "none";
  if (!matter.action || !(needsPerson || isRememberedDeny)) return { verdict };

  const request: ApprovalRequest = {
    askedBy: matter.caller.credential.id,
    fingerprint: matter.fingerprint,
    customerId: matter.customerId,
    sessionId: question.step?.sessionId,
    hostPrompts: question.hostPrompts || undefined,
    callId: question.callId,
  };
  const earlier = await earlierApprovals(context, request);
  const settled = resumes ? settle(matter, verdict, earlier) : undefined;
  if (settled || !needsPerson) return settled ?? { verdict };

  const [latest] = earlier.answered;
  const informed =
    latest?.status === "rejected"
      ? concludeWith(matter, verdict, [...verdict.findings, rejectedBeforeFinding(latest, verdict.riskScore)])
      : verdict;
  if (earlier.pending) return { verdict: informed, approval: earlier.pending };
  return open(context, matter, informed, { ...request, decisionId });
}

/** For callers that cannot claim: a rejection holds until it expires, and an approval lets one call pass. */
function settle(matter: Matter, verdict: Verdict, { answered }: EarlierApprovals): Referral | undefined {
  const [latest] = answered;
  if (latest?.status === "rejected") {
    if (latest.expiresAt <= Date.now()) return undefined;
    const findings = [rejectedFinding(latest), ...verdict.findings];
    return { verdict: concludeWith(matter, verdict, findings), approval: latest };
  }
  const approved = answered.find(isClaimable);
  if (!approved || verdict.decision !== "review") return undefined;
  const change = claimApproval(matter.caller, approved);
  const findings = [approvedFinding(approved.id)];
  return { verdict: concludeWith(matter, verdict, findings), approval: change.approval, change };
}

/** An approver must see all that would run. A host's own prompt shows that, whatever is stored here. */
function open(
  context: CallerContext,
  matter: Matter,
  verdict: Verdict,
  request: ApprovalRequest & Pick<Approval, "decisionId">,
): Referral {
  const isStored = keepsText(matter.caller.account);
  const heldContent = isStored ? undefined : contentToHold(matter, verdict);
  const fits = isStored ? !excerptIfTooLarge(matter.masker.input) : heldContent !== undefined;
  const concealment = fits ? matter.masker.concealed() : undefined;
  const canBeShown = fits && concealment === undefined;
  if (!canBeShown && !request.hostPrompts) {
    return { verdict: concludeWith(matter, verdict, [unshowableFinding(concealment), ...verdict.findings]) };
  }
  const showing = canBeShown ? { heldContent } : { cannotBeShown: true as const };
  const change = requestApproval(context, matter, verdict, { ...request, ...showing });
  return { verdict, approval: change.approval, change };
}

function contentToHold(matter: Matter, verdict: Verdict): string | undefined {
  const { input, summary, findings } = maskedContent(matter, verdict);
  const text = canonicalJson({ input, summary, findings });
  return input && text.length <= MAX_HELD_LENGTH ? text : undefined;
}

function concludeWith(
  { effects, tolerance }: Matter,
  { cleared }: Verdict,
  findings: readonly Finding[],
): Verdict {
  return conclude(effects, findings, tolerance, cleared);
}
