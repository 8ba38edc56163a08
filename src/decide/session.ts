import type { Commit, SessionRead } from "../db/account/commit.ts";
import { isOpen, type OpenSession, type Session } from "../db/account/session.ts";
import type { Labels } from "../db/records.ts";
import {
  type Action,
  type Decision,
  type Effect,
  extendGoal,
  type Finding,
  fromUnits,
  judgeStep,
  type Memory,
  observe,
  spendingOf,
  startMemory,
  toUnits,
  withMissedResult,
} from "../engine/index.ts";
import { DAY, isoTime } from "../platform/clock.ts";
import { ApiError, notFound } from "../platform/errors.ts";
import { derivedId, newId } from "../platform/ids.ts";
import { recordActivity } from "./activity.ts";
import { type Admission, isCostlyToRead, MAX_OPEN_SESSIONS } from "./admission.ts";
import { agentOf, type Caller } from "./caller.ts";
import { budgetFinding } from "./findings.ts";
import type { SessionRef } from "./request.ts";

/** A session expires after this long without a step. */
const IDLE_LIMIT = DAY;

export interface SessionTerms extends Labels {
  readonly goal: string;
  readonly maxSteps?: number | undefined;
  readonly maxSpend?: number | undefined;
}

/** The next revision of a session, with what must be committed beside it. */
export interface SessionChange extends Pick<Commit, "entries" | "maxOpenSessions"> {
  readonly session: OpenSession;
}

/** What an agent has read, as far as it was reported. */
export interface Observation {
  /** Text, or any JSON. */
  readonly result?: unknown;
  /** Only a part of the result was reported. */
  readonly isCut?: boolean | undefined;
  /** Something else that it read was not reported. */
  readonly missedResult?: boolean | undefined;
}

export function startSession(admission: Admission, terms: SessionTerms): Promise<Session> {
  const id = newId("ses");
  return admission.transact(async (attempt) => {
    if (isCostlyToRead(terms.goal)) await attempt.read({});
    const change = started(attempt.caller, id, terms, undefined);
    await attempt.commit(change);
    return change.session;
  });
}

export function endSession(admission: Admission, id: string): Promise<Session> {
  return admission.transact(async ({ caller, read, commit }) => {
    const found = ownSession(caller, (await read({ session: { id, lock: "open" } })).session);
    if (found.endedAt !== undefined) return found;

    const session = { ...found, revision: found.revision + 1, endedAt: Date.now(), memory: undefined };
    const { steps, stopped } = session;
    await commit({ entries: [entryOf(caller, "session.ended", session, { steps, stopped })], session });
    return session;
  });
}

/** How to read this session in order to change it. */
export function lockOf({ credential }: Caller, ref: SessionRef): SessionRead {
  if ("id" in ref) return { id: ref.id, lock: "open" };
  return { id: derivedId("ses", credential.id, ref.host, ref.conversationId), lock: "always" };
}

/** An agent's key reaches only the sessions that it started. */
export function ownSession({ credential }: Caller, session: Session | undefined): Session {
  if (!session || (credential.role !== "owner" && session.startedBy !== credential.id))
    throw notFound("session");
  return session;
}

/** The session, ready for its next revision. A conversation's starts afresh if it is not open. */
export function continued(
  caller: Caller,
  ref: SessionRef,
  stored: Session | undefined,
  prompt = "",
): SessionChange {
  if (stored && isOpen(stored)) {
    const session = { ...stored, revision: stored.revision + 1, expiresAt: Date.now() + IDLE_LIMIT };
    if (prompt === "") return { entries: [], session };
    const entries = [entryOf(caller, "session.extended", session, { goal: prompt })];
    return { entries, session: { ...session, memory: extendGoal(session.memory, prompt) } };
  }
  if ("id" in ref) throw sessionOver(ownSession(caller, stored));
  const change = started(caller, lockOf(caller, ref).id, { goal: prompt }, stored);
  return remembering(change, { ...change.session.memory, expectsResults: true });
}

export function observing(
  change: SessionChange,
  { result, isCut, missedResult }: Observation,
): SessionChange {
  const before = missedResult ? withMissedResult(change.session.memory) : change.session.memory;
  if (result === undefined || result === null) return remembering(change, before);
  return remembering(change, observe(before, { text: textOf(result), isCut }).memory);
}

function remembering(change: SessionChange, memory: Memory): SessionChange {
  return { ...change, session: { ...change.session, memory } };
}

function started(
  caller: Caller,
  id: string,
  terms: SessionTerms,
  earlier: Session | undefined,
): SessionChange {
  const { goal, maxSteps, maxSpend, customerId } = terms;
  const startedAt = Date.now();
  const session: OpenSession = {
    id,
    revision: (earlier?.revision ?? 0) + 1,
    startedBy: caller.credential.id,
    startedAt,
    expiresAt: startedAt + IDLE_LIMIT,
    agentId: agentOf(caller, terms.agentId),
    customerId,
    maxSteps,
    maxSpend,
    steps: 0,
    stopped: 0,
    spent: 0,
    memory: startMemory(goal),
  };
  const entries = [entryOf(caller, "session.started", session, { goal, maxSteps, maxSpend })];
  return { entries, session, maxOpenSessions: MAX_OPEN_SESSIONS };
}

function entryOf(
  caller: Caller,
  name: string,
  session: Session,
  details: Record<string, unknown>,
): Commit["entries"][number] {
  return recordActivity(
    caller,
    { kind: "session", name, subjectId: session.id, sessionId: session.id },
    session,
    details,
  );
}

function sessionOver({ endedAt, expiresAt }: Session): ApiError {
  const status = endedAt === undefined ? "expired" : "ended";
  return new ApiError(
    "CONFLICT",
    `The session ${status} at ${isoTime(endedAt ?? expiresAt)}. Start another.`,
    { status },
  );
}

/** Structured output as lines. Quoting it as JSON would hide its own line breaks. */
function textOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return value.map(textOf).join("\n");
  const lines = Object.entries(value).map(([name, member]) => `${name}: ${textOf(member)}`);
  return lines.join("\n");
}

export interface JudgedStep {
  readonly findings: readonly Finding[];
  /** The session once the step has had this decision. */
  after(decision: Decision): SessionChange;
}

/** Judges an action by its session's budgets and by what came before it. */
export function judgeInSession(
  change: SessionChange,
  action: Action,
  effects: readonly Effect[],
): JudgedStep {
  const { session } = change;
  const { findings, memory } = judgeStep(session.memory, action, effects);
  return {
    findings: [...overSteps(session), ...overSpend(session, effects), ...findings],
    after(decision): SessionChange {
      const counts =
        decision === "allow" ? { spent: spentAfter(session, effects) } : { stopped: session.stopped + 1 };
      return { ...change, session: { ...session, ...counts, memory, steps: session.steps + 1 } };
    },
  };
}

/** Also asked when an approved step is claimed, since that is when it spends. */
export function overSpend({ maxSpend, spent }: Session, effects: readonly Effect[]): Finding[] {
  if (maxSpend === undefined) return [];
  const amount = spendingOf(effects);
  if (amount === undefined) {
    return [budgetFinding("spend", "The session has a spending budget, and this amount cannot be read.")];
  }
  const left = toUnits(maxSpend) - spent;
  if (amount <= left) return [];
  const message = `This spends ${fromUnits(amount)}, and ${fromUnits(left)} is left of the session's budget.`;
  return [budgetFinding("spend", message)];
}

export function spentAfter({ spent }: Session, effects: readonly Effect[]): number {
  return spent + (spendingOf(effects) ?? 0);
}

function overSteps({ maxSteps, steps }: Session): Finding[] {
  if (maxSteps === undefined || steps < maxSteps) return [];
  return [budgetFinding("step", `The session has used all of its ${maxSteps} steps.`)];
}
