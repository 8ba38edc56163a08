import { monthOf } from "../../src/platform/clock.ts";
import type { Commit, Conditions, Objection, Refusal } from "./protocol.ts";
import { appendEntry, type Tables } from "./tables.ts";

export function checkConditions(tables: Tables, conditions: Conditions, now: number): Objection | undefined {
  const { replayKey, allowance, maxOpenSessions } = conditions;
  // A replay comes first: it is free, and the first answer may have drawn the month's last decision.
  const replay = replayKey && tables.replays.find(replayKey.id, now);
  if (replay) return { reason: "answered_before", replay };
  if (allowance && !tables.meter.nextDraw(allowance, monthOf(now))) return { reason: "quota_spent" };
  if (maxOpenSessions !== undefined && tables.sessions.openCount(now) >= maxOpenSessions) {
    return { reason: "too_many_sessions" };
  }
  return undefined;
}

/** Runs inside one transaction. Nothing is written until every check has passed. */
export function applyCommit(tables: Tables, commit: Commit, now: number): Refusal | undefined {
  const objection = checkConditions(tables, commit, now) ?? checkState(tables, commit, now);
  if (!objection) write(tables, commit, now);
  return objection;
}

function checkState(
  tables: Tables,
  { approval, session, charges = [], storageLimit = Infinity }: Commit,
  now: number,
): Refusal | undefined {
  if (tables.storedBytes.today(now) >= storageLimit) return { reason: "storage_spent" };
  if (approval && !tables.approvals.isNext(approval, now)) return { reason: "overtaken" };
  if (session && !tables.sessions.isNext(session)) return { reason: "overtaken" };
  const budgets = charges
    .filter((charge) => tables.budgets.isTooMuch(charge, now))
    .map(({ budget }) => budget);
  return budgets.length > 0 ? { reason: "over_budget", budgets } : undefined;
}

function write(tables: Tables, commit: Commit, now: number): void {
  const month = monthOf(now);
  const draw = commit.drawsDecision && commit.allowance && tables.meter.nextDraw(commit.allowance, month);
  if (draw) tables.meter.draw(draw, month);
  for (const entry of commit.entries) appendEntry(tables, entry, now);
  for (const event of commit.events ?? []) tables.outbox.addEvent(event);
  for (const charge of (commit.appliesCharges && commit.charges) || []) tables.budgets.charge(charge, now);
  for (const place of commit.messagePlaces ?? []) tables.messages.keep(place, now);
  if (commit.approval) tables.approvals.put(commit.approval);
  if (commit.session) tables.sessions.put(commit.session);
  if (commit.replay) tables.replays.keep(commit.replay, now);
}
