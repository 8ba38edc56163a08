import type { NewEntry } from "../db/entries.ts";
import type { DecisionRecord } from "../db/records.ts";
import { breachOf } from "../engine/contract.ts";
import { ENGINE_VERSION } from "../engine/index.ts";
import { madeBy } from "../http/caller.ts";
import { newSalt } from "../platform/ids.ts";
import { canonicalJson } from "../proof/canonical.ts";
import { saltedHash } from "../proof/salted-hash.ts";
import { clearancesOf, contentOf } from "./content.ts";
import type { Ruling } from "./ruling.ts";

export function decisionEntry(operation: string, ruling: Ruling): NewEntry & { record: DecisionRecord } {
  const { matter, verdict, broken, shadow } = ruling;
  const salt = newSalt();
  const content = contentOf(matter, verdict, ruling.abridged);
  const text = canonicalJson(content);
  const record: DecisionRecord = {
    ...madeBy(matter.caller),
    kind: "decision",
    id: ruling.decisionId,
    operation,
    decision: verdict.decision,
    riskScore: verdict.riskScore,
    riskLevel: verdict.riskLevel,
    riskTolerance: matter.tolerance,
    ruleIds: [...new Set(verdict.findings.map(({ concern }) => concern.id))],
    effectKinds: [...new Set(matter.effects.map(({ kind }) => kind))],
    breaches: broken.length > 0 ? broken.map(breachOf) : undefined,
    cleared: verdict.cleared.length > 0 ? clearancesOf(verdict) : undefined,
    shadow: shadow.length > 0 ? shadow : undefined,
    engineVersion: ENGINE_VERSION,
    settingsHash: matter.controls.settingsHash,
    inputHash: saltedHash(salt, canonicalJson(matter.input)),
    contentHash: saltedHash(salt, text),
    metered: ruling.metered,
    durationMs: ruling.durationMs,
    sessionId: ruling.sessionId,
    approvalId: ruling.approval?.id,
    model: ruling.consultation?.use,
  };
  const { agentId, customerId } = content;
  return { record, salt, content: text, agentId, customerId, fingerprint: matter.fingerprint };
}
