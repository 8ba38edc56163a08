import { type DecisionEntry, type Entry, isDecision } from "../../../db/entries.ts";
import type { ActivityRecord, DecisionContent, DecisionRecord, Labels } from "../../../db/records.ts";
import type { Decision } from "../../../engine/index.ts";
import { derivedId } from "../../../platform/ids.ts";

/** A decision, and whom it is about. */
export interface Evidence extends Labels {
  readonly decisionId: string;
  readonly sessionId?: string | undefined;
  /** When it was answered. */
  readonly at: number;
}

/** A decision as it is answered, or again when a person says what the answer should be. */
export interface Observation {
  /** Of the ledger entry, which for a person's word is later than the decision. */
  readonly seq: number;
  readonly at: number;
  readonly evidence: Evidence;
  /** Stands for the agent or, where the request named none, for the key that asked. */
  readonly agentKey: string;
  readonly record: DecisionRecord;
  readonly content: DecisionContent;
  readonly byPerson?: Decision;
}

const ANSWERS: Readonly<Record<string, Decision>> = {
  "approval.approved": "allow",
  "approval.rejected": "deny",
};

/** The decisions that people speak of in these entries. `observationsOf` needs them. */
export function decisionsSpokenOf(entries: readonly Entry[]): string[] {
  const ids = entries.flatMap((entry) =>
    !isDecision(entry) && wordOf(entry.record) ? (entry.record.decisionId ?? []) : [],
  );
  return [...new Set(ids)];
}

/** A decision whose text has been erased is left out, since not even its agent is known. */
export function observationsOf(
  entries: readonly Entry[],
  spokenOf: ReadonlyMap<string, DecisionEntry>,
): Observation[] {
  return entries.flatMap((entry) => {
    if (isDecision(entry)) return observationOf(entry) ?? [];
    const { seq, at, decisionId = "" } = entry.record;
    const byPerson = wordOf(entry.record);
    const decision = spokenOf.get(decisionId);
    const original = decision && observationOf(decision);
    return original && byPerson ? { ...original, seq, at: Date.parse(at), byPerson } : [];
  });
}

function wordOf({ correctDecision, name }: ActivityRecord): Decision | undefined {
  return correctDecision ?? ANSWERS[name];
}

function observationOf({ record, content }: DecisionEntry): Observation | undefined {
  if (!content) return undefined;
  const { id: decisionId, seq, sessionId, actor } = record;
  const { agentId, customerId } = content;
  const at = Date.parse(record.at);
  const agentKey = agentId === undefined ? keyOf(record, "key", actor) : keyOf(record, "agent", agentId);
  return { seq, at, evidence: { decisionId, agentId, customerId, sessionId, at }, agentKey, record, content };
}

/** Enough to recognise a value again, and all that the detectors' memory keeps of most. */
export function keyOf({ accountId }: DecisionRecord, ...value: readonly string[]): string {
  return derivedId("k", accountId, ...value).slice(-16);
}
