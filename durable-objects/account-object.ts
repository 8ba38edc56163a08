import { DurableObject } from "cloudflare:workers";
import { MINUTE, monthOf, SECOND } from "../src/platform/clock.ts";
import type { Env } from "../src/platform/env.ts";
import { logFault } from "../src/platform/log.ts";
import type { LeafProof } from "../src/proof/merkle/range.ts";
import { Alarm } from "./account/alarm.ts";
import type { Approval, ApprovalQuery, ApprovalRequest, EarlierApprovals } from "./account/approvals.ts";
import { applyCommit, checkConditions } from "./account/commit.ts";
import { Drain } from "./account/drain.ts";
import type { Consistency, Inclusion, TreeHead } from "./account/ledger.ts";
import type { OverageLine, Usage } from "./account/meter.ts";
import { migrate } from "./account/migrations.ts";
import type { Backlog } from "./account/outbox.ts";
import type { Commit, Conditions, Refusal, Ticket } from "./account/protocol.ts";
import type { Session } from "./account/sessions.ts";
import { SettingsVersion } from "./account/settings-version.ts";
import type { MessagePlace } from "./account/stored-messages.ts";
import { appendEntry, openTables, sweepTables, type Tables } from "./account/tables.ts";
import { Turns } from "./account/turns.ts";
import { Waiters } from "./account/waiters.ts";
import { GroupCommit } from "./group-commit.ts";
import { SlidingWindows } from "./windows.ts";

/** Long enough to gather a batch under load, short enough for an event to feel immediate. */
const DRAIN_DELAY = SECOND / 4;
const DRAIN_RETRY_DELAY = 5 * SECOND;

/** Without it, each row that expires would ring an alarm of its own. */
const MIN_SWEEP_INTERVAL = MINUTE;

/** All of one account's state that must be exact: its windows, quota, ledger, approvals and sessions. */
export class AccountObject extends DurableObject<Env> {
  readonly #tables: Tables;
  readonly #windows: SlidingWindows;
  readonly #version: SettingsVersion;
  readonly #alarm: Alarm;
  readonly #drain: Drain;
  readonly #group = new GroupCommit();
  readonly #sessionTurns = new Turns();
  readonly #approvalWaiters = new Waiters();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    migrate(ctx.storage);
    this.#tables = openTables(ctx.storage);
    this.#windows = new SlidingWindows(ctx.storage.sql, Date.now());
    this.#version = new SettingsVersion(ctx.storage);
    this.#alarm = new Alarm(ctx.storage);
    this.#drain = new Drain(env, this.#tables.outbox);
  }

  /** Counts a request and checks its conditions, without committing anything. */
  async admit(ticket: Ticket, conditions: Conditions): Promise<Refusal | undefined> {
    if (ticket.version > this.#version.get()) await this.catchUp(ticket.accountId);
    const now = Date.now();
    return this.#checkTicket(ticket, now) ?? checkConditions(this.#tables, conditions, now);
  }

  async commit(ticket: Ticket, commit: Commit, isRetry: boolean): Promise<Refusal | undefined> {
    try {
      await this.#group.nextTurn();
      if (ticket.version > this.#version.get()) await this.catchUp(ticket.accountId);
      const firstId = commit.entries[0]?.record.id;
      if (isRetry && firstId && this.#tables.ledger.hasRecently(firstId)) return undefined;

      const now = Date.now();
      const refusal =
        this.#checkTicket(ticket, now) ??
        this.ctx.storage.transactionSync(() => applyCommit(this.#tables, commit, now));
      if (refusal) return refusal;
      this.#alarm.ringBy(now + DRAIN_DELAY);
      if (commit.approval) this.#approvalWaiters.wake(commit.approval.id);
      return undefined;
    } finally {
      if (commit.session) this.#sessionTurns.release(commit.session.id);
    }
  }

  /** Appends the changes of settings that D1 has and the ledger lacks. */
  async catchUp(accountId: string): Promise<void> {
    await this.#version.catchUp(this.env, accountId, (entry) => appendEntry(this.#tables, entry, Date.now()));
    this.#alarm.ringBy(Date.now() + DRAIN_DELAY);
  }

  drain(): Promise<void> {
    return this.#drain.run();
  }

  backlog(): Backlog {
    return this.#tables.outbox.backlog();
  }

  usage(month: string = monthOf(Date.now())): Usage {
    return this.#tables.meter.usage(month);
  }

  storedBytesToday(): number {
    return this.#tables.storedBytes.today(Date.now());
  }

  overage(): OverageLine[] {
    return this.#tables.meter.overage();
  }

  head(size?: number): TreeHead | undefined {
    return this.#tables.ledger.head(size);
  }

  inclusion(seq: number, size?: number): Inclusion | undefined {
    return this.#tables.ledger.inclusion(seq, size);
  }

  inclusions(seqs: readonly number[], size: number): (Inclusion | undefined)[] {
    return seqs.map((seq) => this.#tables.ledger.inclusion(seq, size));
  }

  consistency(from: number, to?: number): Consistency | undefined {
    return this.#tables.ledger.consistency(from, to);
  }

  range(start: number, end: number, size: number): LeafProof[] | undefined {
    return this.#tables.ledger.range(start, end, size);
  }

  approval(id: string): Approval | undefined {
    return this.#tables.approvals.find(id);
  }

  approvals(query: ApprovalQuery): Approval[] {
    return this.#tables.approvals.list(query, Date.now());
  }

  earlierApprovals(request: ApprovalRequest): EarlierApprovals {
    return this.#tables.approvals.earlier(request, Date.now());
  }

  approvalsOfResult(request: ApprovalRequest): EarlierApprovals {
    const fingerprint = this.#tables.approvals.fingerprintOfCall(request, Date.now()) ?? request.fingerprint;
    return this.earlierApprovals({ ...request, fingerprint });
  }

  expireApprovals(fingerprint: string): void {
    this.#tables.approvals.expireApproved(fingerprint, Date.now());
  }

  /** The approval once it has been answered or has expired, or as it is when `patience` runs out. */
  async awaitApproval(id: string, patience: number): Promise<Approval | undefined> {
    const approval = this.approval(id);
    if (approval?.status !== "pending") return approval;
    await this.#approvalWaiters.wait(id, Math.min(patience, approval.expiresAt - Date.now()));
    return this.approval(id);
  }

  session(id: string): Session | undefined {
    return this.#tables.sessions.find(id);
  }

  /** Reads a session in order to commit its next revision. Parallel callers wait their turn. */
  async takeSession(id: string): Promise<Session | undefined> {
    await this.#sessionTurns.take(id);
    const session = this.session(id);
    const isOver = !session || session.endedAt !== undefined || session.expiresAt <= Date.now();
    if (isOver) this.#sessionTurns.release(id);
    return session;
  }

  findMessages(keys: readonly string[]): MessagePlace[] {
    return this.#tables.messages.find(keys, Date.now());
  }

  forgetCustomer(customerId: string): void {
    this.#tables.approvals.forgetCustomer(customerId);
    this.#tables.sessions.forgetCustomer(customerId);
    this.#tables.messages.forgetAll();
    this.#tables.replays.forgetCustomer(customerId);
  }

  /** For a deleted account. Nothing reaches D1 from here afterwards. */
  async erase(): Promise<void> {
    this.#version.markDeleted();
    await this.#drain.run();
    await this.ctx.blockConcurrencyWhile(async () => {
      await this.ctx.storage.deleteAll();
      migrate(this.ctx.storage);
      this.#version.markDeleted();
    });
  }

  override async alarm(): Promise<void> {
    this.#alarm.acknowledge();
    try {
      this.#tables.storedBytes.save();
      await this.#drain.run();
      const nextSweep = sweepTables(this.#tables, Date.now());
      if (nextSweep !== undefined) this.#alarm.ringBy(Math.max(nextSweep, Date.now() + MIN_SWEEP_INTERVAL));
    } catch (fault) {
      // The platform gives up after six failures, so the object keeps its own appointment.
      logFault("outbox.not_drained", fault);
      this.#alarm.ringBy(Date.now() + DRAIN_RETRY_DELAY);
    }
  }

  #checkTicket({ version, isCurrent, windows }: Ticket, now: number): Refusal | undefined {
    if (version < this.#version.get() && !isCurrent) return { reason: "stale" };
    if (windows.length === 0) return undefined;
    const { refusedBy, roomAt } = this.#windows.take(windows, now);
    return refusedBy && { reason: "rate_limited", window: refusedBy, roomAt };
  }
}
