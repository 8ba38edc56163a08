import type { Session } from "../../durable-objects/account/sessions.ts";
import type { Labels } from "../db/records.ts";
import { type Memory, startMemory } from "../engine/session/index.ts";
import type { Caller } from "../http/caller.ts";
import type { CallerContext } from "../http/context.ts";
import { ApiError, notFound } from "../http/errors.ts";
import { agentOf } from "../http/guards.ts";
import { DAY, isoTime } from "../platform/clock.ts";
import { callAccount } from "../platform/objects.ts";
import { recordActivity } from "./activity.ts";
import { AGAIN, untilCommitted } from "./attempts.ts";
import { isCostlyToRead } from "./cost.ts";

/** A session expires after this long without a step. */
export const SESSION_IDLE_LIMIT = DAY;
export const MAX_OPEN_SESSIONS = 10_000;

export type OpenSession = Session & { readonly memory: Memory };

export interface SessionTerms extends Labels {
  readonly goal: string;
  readonly maxSteps?: number | undefined;
  readonly maxSpend?: number | undefined;
}

/** Starts the session, unless one with this id is open already. One that is over starts afresh. */
export function startSession(context: CallerContext, id: string, terms: SessionTerms): Promise<Session> {
  return context.admission.withCaller((caller) =>
    untilCommitted(async () => {
      const earlier = await callAccount(context.services.env, caller.account.id, (account) =>
        account.session(id),
      );
      if (earlier && isOpen(earlier)) return earlier;

      if (isCostlyToRead([terms.goal])) await context.admission.admit({});
      const session = newSession(caller, id, terms, (earlier?.revision ?? 0) + 1);
      const { goal, maxSteps, maxSpend } = terms;
      const started = { kind: "session", name: "session.started", subjectId: id, sessionId: id } as const;
      const entries = [recordActivity(caller, started, session, { goal, maxSteps, maxSpend })];
      const objection = await context.admission.commit({
        entries,
        session,
        maxOpenSessions: MAX_OPEN_SESSIONS,
      });
      if (objection?.reason === "too_many_sessions") {
        throw new ApiError("CONFLICT", `The account has ${MAX_OPEN_SESSIONS} open sessions. End some first.`);
      }
      return objection ? AGAIN : session;
    }),
  );
}

export function endSession(context: CallerContext, id: string): Promise<Session> {
  return context.admission.withCaller((caller) =>
    untilCommitted(async () => {
      const found = await takeSession(context, id);
      if (found.endedAt !== undefined) return found;

      const session = { ...found, revision: found.revision + 1, endedAt: Date.now(), memory: undefined };
      const ended = { kind: "session", name: "session.ended", subjectId: id, sessionId: id } as const;
      const entries = [
        recordActivity(caller, ended, session, { steps: session.steps, stopped: session.stopped }),
      ];
      return (await context.admission.commit({ entries, session })) ? AGAIN : session;
    }),
  );
}

/** Reads the caller's session, and holds its turn until the commit of its next revision. */
export async function takeSession(context: CallerContext, id: string): Promise<Session> {
  const { services, caller } = context;
  const session = await callAccount(services.env, caller.account.id, (account) => account.takeSession(id));
  const { role, id: credentialId } = caller.credential;
  if (!session || (role !== "owner" && session.startedBy !== credentialId)) throw notFound("session");
  return session;
}

export function requireOpen(session: Session): OpenSession {
  if (isOpen(session)) return session;
  const fate = session.endedAt === undefined ? "expired" : "ended";
  const message = `The session ${fate} at ${isoTime(session.endedAt ?? session.expiresAt)}. Start another.`;
  throw new ApiError("CONFLICT", message, { status: fate });
}

export function isOpen(session: Session): session is OpenSession {
  return session.memory !== undefined && session.expiresAt > Date.now();
}

/** The next revision of an open session, which also puts off its expiry. */
export function revised(session: OpenSession, changes: Partial<Session>): Session {
  return {
    ...session,
    ...changes,
    revision: session.revision + 1,
    expiresAt: Date.now() + SESSION_IDLE_LIMIT,
  };
}

function newSession(caller: Caller, id: string, terms: SessionTerms, revision: number): Session {
  const startedAt = Date.now();
  return {
    id,
    revision,
    startedBy: caller.credential.id,
    startedAt,
    expiresAt: startedAt + SESSION_IDLE_LIMIT,
    agentId: agentOf(caller, terms.agentId),
    customerId: terms.customerId,
    maxSteps: terms.maxSteps,
    maxSpend: terms.maxSpend,
    steps: 0,
    stopped: 0,
    spent: 0,
    memory: startMemory(terms.goal),
  };
}
