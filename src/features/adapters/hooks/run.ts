import type { Commit } from "../../../../durable-objects/account/protocol.ts";
import type { Session } from "../../../../durable-objects/account/sessions.ts";
import { recordActivity } from "../../../decide/activity.ts";
import { AGAIN, untilCommitted } from "../../../decide/attempts.ts";
import {
  isOpen,
  type OpenSession,
  requireOpen,
  revised,
  startSession,
  takeSession,
} from "../../../decide/sessions.ts";
import { memoryAfter } from "../../../decide/step.ts";
import {
  extendGoal,
  type Memory,
  withMissedResult,
  withPartialResult,
} from "../../../engine/session/index.ts";
import type { CallerContext } from "../../../http/context.ts";
import { derivedId } from "../../../platform/ids.ts";
import { callAccount } from "../../../platform/objects.ts";
import { type Host, runIdOf } from "./hosts.ts";

/** One conversation in a host, kept as a session. */
export class Run {
  readonly sessionId: string;
  readonly #context: CallerContext;

  constructor(context: CallerContext, host: Host, runId: string) {
    this.#context = context;
    this.sessionId = derivedId("ses", context.caller.credential.id, host, runId);
  }

  /** Starts the session unless it is open, and tells whether it had to. */
  async open(goal = ""): Promise<boolean> {
    if (await this.#findOpen()) return false;
    await startSession(this.#context, this.sessionId, { goal });
    // The goal is added again, since an event that came at the same moment may have started it without one.
    await this.#remember(({ memory }) => ({ ...extendGoal(memory, goal), expectsResults: true }));
    return true;
  }

  async notePrompt(prompt: string): Promise<void> {
    if (await this.open(prompt)) return;
    await this.#revise((session) => {
      const { id } = session;
      const extended = { kind: "session", name: "session.extended", subjectId: id, sessionId: id } as const;
      return {
        entries: [recordActivity(this.#context.caller, extended, session, { goal: prompt })],
        session: revised(session, { memory: extendGoal(session.memory, prompt) }),
      };
    });
  }

  /** Takes note of text, or any JSON, that the agent has read. */
  async noteResult(result: unknown, isCut = false): Promise<void> {
    if (result === undefined || result === null) return;
    await this.open();
    await this.#remember((session) => {
      const memory = memoryAfter(session, result);
      return isCut ? withPartialResult(session.memory, memory) : memory;
    });
  }

  /** Writes at most once in a session, and starts none, so it is safe to do for a rate-limited caller. */
  async noteMissed(): Promise<void> {
    const session = await this.#findOpen();
    if (session && !session.memory.missedResult)
      await this.#remember(({ memory }) => withMissedResult(memory));
  }

  async #findOpen(): Promise<OpenSession | undefined> {
    const { services, accountId } = this.#context;
    const session: Session | undefined = await callAccount(services.env, accountId, (account) =>
      account.session(this.sessionId),
    );
    return session && isOpen(session) ? session : undefined;
  }

  #remember(change: (session: OpenSession) => Memory): Promise<void> {
    return this.#revise((session) => ({
      entries: [],
      session: revised(session, { memory: change(session) }),
    }));
  }

  #revise(change: (session: OpenSession) => Commit): Promise<void> {
    const { admission } = this.#context;
    return admission.withCaller(() =>
      untilCommitted(async () => {
        const session = requireOpen(await takeSession(this.#context, this.sessionId));
        return (await admission.commit(change(session))) ? AGAIN : undefined;
      }),
    );
  }
}

export function runOf(context: CallerContext, host: Host, event: unknown): Run | undefined {
  const runId = runIdOf(event);
  return runId === undefined ? undefined : new Run(context, host, runId);
}
