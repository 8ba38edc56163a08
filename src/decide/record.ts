import type { Approval } from "../db/account/approval.ts";
import type { NewEntry } from "../db/entries.ts";
import type { DecisionRecord } from "../db/records.ts";
import { breachOf, ENGINE_VERSION } from "../engine/index.ts";
import { newSalt } from "../platform/ids.ts";
import { canonicalJson } from "../proof/canonical.ts";
import { saltedHash } from "../proof/salted-hash.ts";
import type { Attempt } from "./admission.ts";
import { clearancesOf, contentOf } from "./content.ts";
import type { Consultation } from "./model/index.ts";
import type { DecisionRequest } from "./request.ts";
import { lockOf } from "./session.ts";
import type { Judgement, Subject } from "./subject.ts";

/** A decision that has been reached and has yet to be committed. */
export interface Decided extends Judgement {
  readonly decisionId: string;
  readonly consultation?: Consultation | undefined;
  readonly approval: Approval | undefined;
}

export function decisionEntry(
  { ports, caller }: Attempt,
  request: DecisionRequest,
  subject: Subject,
  decided: Decided,
): NewEntry & { record: DecisionRecord } {
  const { verdict, broken, shadow } = decided;
  const salt = newSalt();
  const content = contentOf(subject, verdict, request.abridged);
  const text = canonicalJson(content);
  const record: DecisionRecord = {
    accountId: caller.account.id,
    actor: caller.credential.id,
    kind: "decision",
    id: decided.decisionId,
    operation: ports.operation,
    decision: verdict.decision,
    riskScore: verdict.riskScore,
    riskLevel: verdict.riskLevel,
    riskTolerance: subject.tolerance,
    ruleIds: [...new Set(verdict.findings.map(({ concern }) => concern.id))],
    effectKinds: [...new Set(subject.effects.map(({ kind }) => kind))],
    breaches: broken.length > 0 ? broken.map(breachOf) : undefined,
    cleared: verdict.cleared.length > 0 ? clearancesOf(verdict) : undefined,
    shadow: shadow.length > 0 ? shadow : undefined,
    engineVersion: ENGINE_VERSION,
    settingsHash: subject.controls.settingsHash,
    inputHash: saltedHash(salt, canonicalJson(subject.input)),
    contentHash: saltedHash(salt, text),
    metered: request.quota === "draw",
    durationMs: Date.now() - ports.startedAt,
    sessionId: request.step && lockOf(caller, request.step.session).id,
    approvalId: decided.approval?.id,
    model: decided.consultation?.use,
  };
  const { agentId, customerId } = content;
  return { record, salt, content: text, agentId, customerId, fingerprint: subject.fingerprints[0] };
}
