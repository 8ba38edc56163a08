import type { DecisionEntry, Entry } from "../../src/db/entries.ts";
import { RECORD_VERSION } from "../../src/db/records.ts";
import type { Effect } from "../../src/engine/effect.ts";
import { evaluate } from "../../src/engine/evaluate.ts";
import type { Finding } from "../../src/engine/finding.ts";
import { ENGINE_VERSION } from "../../src/engine/index.ts";
import type { Action } from "../../src/engine/input.ts";
import { effectsOf } from "../../src/engine/read.ts";
import { judgeStep, type Memory, observe, startMemory } from "../../src/engine/session/index.ts";
import { isoTime, MINUTE } from "../../src/platform/clock.ts";
import type { Call } from "./traffic/call.ts";

/** A Monday. */
const START = Date.UTC(2026, 0, 5);
const ANSWER_DELAY = 5 * MINUTE;
const FEEDBACK_DELAY = 45 * MINUTE;

/** The members of a record that no detector reads. */
const UNREAD = { v: RECORD_VERSION, accountId: "simulated", actor: "key", contentHash: "", seq: 0 } as const;

/** The effects of each action so far. Agents repeat themselves, and reading is most of the engine's work. */
export type Readings = Map<string, readonly Effect[]>;

/** The ledger that these calls leave, as the engine judges them. The decision of call N has the id "N". */
export function ledgerOf(calls: readonly Call[], readings: Readings = new Map()): Entry[] {
  const sessions = new Map<string, Memory>();
  const entries = calls.flatMap((call, index) => {
    const decision = decide(String(index), call, read(call.action, readings), sessions);
    return [decision, ...reactionsTo(decision, call)];
  });
  return entries
    .sort((first, second) => Date.parse(first.record.at) - Date.parse(second.record.at))
    .map((entry, seq) => ({ ...entry, record: { ...entry.record, seq } }) as Entry);
}

function read(action: Action, readings: Readings): readonly Effect[] {
  const key = JSON.stringify(action);
  const effects = readings.get(key) ?? effectsOf({ kind: "action", action });
  readings.set(key, effects);
  return effects;
}

function decide(
  id: string,
  call: Call,
  effects: readonly Effect[],
  sessions: Map<string, Memory>,
): DecisionEntry {
  const { action, agentId, customerId, session } = call;
  const input = { kind: "action", action } as const;
  const otherFindings = sessionFindings(call, effects, sessions);
  const { verdict } = evaluate({ effects, action }, { tolerance: "MEDIUM", policies: [], otherFindings });
  return {
    record: {
      ...UNREAD,
      kind: "decision",
      id,
      at: isoTime(START + call.at),
      sessionId: session?.name,
      operation: session ? "sessionStep" : "authorize",
      decision: verdict.decision,
      riskScore: verdict.riskScore,
      riskLevel: verdict.riskLevel,
      riskTolerance: "MEDIUM",
      ruleIds: verdict.findings.map(({ concern }) => concern.id),
      effectKinds: effects.map(({ kind }) => kind),
      engineVersion: ENGINE_VERSION,
      settingsHash: "",
      inputHash: "",
      metered: !session,
      durationMs: 0,
    },
    content: { agentId, customerId, input, effects },
  };
}

function sessionFindings(call: Call, effects: readonly Effect[], sessions: Map<string, Memory>): Finding[] {
  const { session, action, observation } = call;
  if (!session) return [];
  const before = sessions.get(session.name) ?? startMemory(session.goal);
  const { findings, memory } = judgeStep(
    observation ? observe(before, { text: observation }).memory : before,
    action,
    effects,
  );
  sessions.set(session.name, memory);
  return findings;
}

function reactionsTo({ record }: DecisionEntry, { at, answer, isFlagged }: Call): Entry[] {
  const about = { ...UNREAD, id: `about ${record.id}`, subjectId: record.id, decisionId: record.id };
  if (isFlagged) {
    const feedback = { kind: "feedback", name: "feedback.given", correctDecision: "deny" } as const;
    return [{ record: { ...about, ...feedback, at: isoTime(START + at + FEEDBACK_DELAY) }, content: {} }];
  }
  if (record.decision !== "review" || !answer) return [];
  const name = answer === "approve" ? "approval.approved" : "approval.rejected";
  return [
    { record: { ...about, kind: "approval", name, at: isoTime(START + at + ANSWER_DELAY) }, content: {} },
  ];
}
