import { DurableObject } from "cloudflare:workers";
import type {
  AccountApi,
  Backlog,
  Consistency,
  Inclusion,
  KeptErasure,
  KeptLeaf,
  OverageLine,
  Standing,
  TreeHead,
  Usage,
} from "../src/db/account/api.ts";
import type { Approval, ApprovalQuery } from "../src/db/account/approval.ts";
import type { Commit, Envelope, Read, Refusal, SessionRead, Snapshot } from "../src/db/account/commit.ts";
import { isOpen, type Session } from "../src/db/account/session.ts";
import type { Allowance } from "../src/plans/allowance.ts";
import { MINUTE, monthOf, SECOND } from "../src/platform/clock.ts";
import type { Env } from "../src/platform/env.ts";
import { logFault } from "../src/platform/log.ts";
import type { LeafProof } from "../src/proof/merkle/range.ts";
import { Alarm } from "./account/alarm.ts";
import { applyCommit, checkQuota } from "./account/commit.ts";
import { Drain } from "./account/drain.ts";
import { Locks } from "./account/locks.ts";
import { migrate } from "./account/migrations.ts";
import { Proofs } from "./account/proofs.ts";
import { SettingsVersion } from "./account/settings-version.ts";
import { appendEntry, openTables, sweepTables, type Tables } from "./account/tables.ts";
import { Tiles } from "./account/tiles.ts";
import { Waiters } from "./account/waiters.ts";
import { GroupCommit } from "./group-commit.ts";
import { SlidingWindows } from "./windows.ts";

/** Long enough to gather a batch under load, short enough for an event to feel immediate. */
const DRAIN_DELAY = SECOND / 4;
const DRAIN_RETRY_DELAY = 5 * SECOND;

/** Without it, each row that expires would set an alarm of its own. */
const MIN_SWEEP_INTERVAL = MINUTE;

/** All of one account's state that must be exact: its windows, quota, ledger, approvals and sessions. */
export class AccountObject extends DurableObject<Env> implements AccountApi {
  readonly #tables: Tables;
  readonly #windows: SlidingWindows;
  readonly #version: SettingsVersion;
  readonly #alarm: Alarm;
  readonly #drain: Drain;
  readonly #tiles: Tiles;
  readonly #proofs: Proofs;
  readonly #group = new GroupCommit();
  readonly #sessionLocks = new Locks();
  readonly #approvalWaiters = new Waiters();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    migrate(ctx.storage);
    this.#tables = openTables(ctx.storage);
    this.#windows = new SlidingWindows(ctx.storage.sql, Date.now());
    this.#version = new SettingsVersion(ctx.storage);
    this.#alarm = new Alarm(ctx.storage);
    this.#drain = new Drain(env, this.#tables.outbox);
    this.#tiles = new Tiles(env, ctx.storage, this.#tables.ledger);
    this.#proofs = new Proofs(this.#tables.ledger, this.#tiles);
  }

  async read(envelope: Envelope, wanted: Read): Promise<Snapshot | Refusal> {
    if (envelope.unlocks) this.#sessionLocks.release(envelope.unlocks);
    if (envelope.version > this.#version.get()) await this.catchUp(envelope.accountId);
    const { replays, approvals } = this.#tables;
    const now = Date.now();
    const replay = wanted.replayKey && replays.find(wanted.replayKey.id, now);
    const refusal =
      this.#checkEnvelope(envelope, now) ?? (replay ? undefined : checkQuota(this.#tables, wanted, now));
    if (refusal) return refusal;

    // A replay commits nothing, so it needs no lock.
    const ofSession =
      wanted.session &&
      (await this.#readSession(replay ? { ...wanted.session, lock: "never" } : wanted.session));
    return {
      replay,
      ...ofSession,
      marks: wanted.marks && this.#tables.marks.read(wanted.marks, now),
      approval: wanted.approvalId === undefined ? undefined : approvals.find(wanted.approvalId),
      approvals: wanted.approvalsOf && approvals.earlier(wanted.approvalsOf, Date.now()),
    };
  }

  async commit(envelope: Envelope, commit: Commit, isRetry: boolean): Promise<Refusal | undefined> {
    try {
      await this.#group.nextTurn();
      if (envelope.version > this.#version.get()) await this.catchUp(envelope.accountId);
      const firstId = commit.entries[0]?.record.id;
      if (isRetry && firstId && this.#tables.ledger.hasRecently(firstId)) return undefined;

      const now = Date.now();
      const isCurrent = (envelope.isCurrent || commit.isAfterTheFact) === true && !this.#version.isDeleted();
      const refusal =
        this.#checkEnvelope({ ...envelope, isCurrent }, now) ??
        this.ctx.storage.transactionSync(() => applyCommit(this.#tables, commit, now));
      if (refusal) return refusal;
      this.#alarm.scheduleBy(now + DRAIN_DELAY);
      if (commit.approval && commit.approval.status !== "pending")
        this.#approvalWaiters.wake(commit.approval.id);
      return undefined;
    } finally {
      if (envelope.unlocks) this.#sessionLocks.release(envelope.unlocks);
    }
  }

  async catchUp(accountId: string): Promise<void> {
    await this.#version.catchUp(this.env, accountId, (entry, change) => {
      appendEntry(this.#tables, entry, Date.now());
      this.#tables.finalActs.noteChange(change, Date.now());
    });
    this.#alarm.scheduleBy(Date.now() + DRAIN_DELAY);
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

  canDraw(allowance: Allowance): boolean {
    return checkQuota(this.#tables, { allowance }, Date.now()) === undefined;
  }

  storedBytesToday(): number {
    return this.#tables.storedBytes.today(Date.now());
  }

  overage(): OverageLine[] {
    return this.#tables.meter.overage();
  }

  head(size?: number): Promise<TreeHead | undefined> {
    return this.#proofs.head(size);
  }

  inclusion(seq: number, size?: number): Promise<Inclusion | undefined> {
    return this.#proofs.inclusion(seq, size);
  }

  inclusions(seqs: readonly number[], size: number): Promise<(Inclusion | undefined)[]> {
    return this.#proofs.inclusions(seqs, size);
  }

  consistency(from: number, to?: number): Promise<Consistency | undefined> {
    return this.#proofs.consistency(from, to);
  }

  range(start: number, end: number, size: number): Promise<LeafProof[] | undefined> {
    return this.#proofs.range(start, end, size);
  }

  archiveTiles(accountId: string, size: number): Promise<boolean> {
    return this.#tiles.archive(accountId, size);
  }

  approval(id: string): Approval | undefined {
    return this.#tables.approvals.find(id);
  }

  approvals(query: ApprovalQuery): Approval[] {
    return this.#tables.approvals.list(query, Date.now());
  }

  expireApprovals(fingerprint: string): void {
    this.#tables.approvals.expireApproved(fingerprint, Date.now());
  }

  async awaitApproval(id: string, timeout: number): Promise<Approval | undefined> {
    const approval = this.approval(id);
    if (approval?.status !== "pending") return approval;
    await this.#approvalWaiters.wait(id, Math.min(timeout, approval.expiresAt - Date.now()));
    return this.approval(id);
  }

  session(id: string): Session | undefined {
    return this.#tables.sessions.find(id);
  }

  settingsVersion(): number {
    return this.#version.get();
  }

  standing(): Standing {
    return {
      isDeleted: this.#version.isDeleted(),
      settingsVersion: this.#version.get(),
      treeSize: this.#tables.ledger.size(),
      finalActs: this.#tables.finalActs.all(),
    };
  }

  leaves(start: number, end: number): KeptLeaf[] {
    return this.#tables.ledger.leaves(start, end);
  }

  forgetCustomer(customerId: string, erasure?: KeptErasure): void {
    if (erasure && !this.#tables.finalActs.keep(erasure, Date.now())) return;
    this.#alarm.scheduleBy(Date.now() + MIN_SWEEP_INTERVAL);
    this.#tables.approvals.forgetCustomer(customerId);
    this.#tables.sessions.forgetCustomer(customerId);
    this.#tables.marks.forgetCustomer(customerId);
    this.#tables.replays.forgetCustomer(customerId);
  }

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
      if (nextSweep !== undefined)
        this.#alarm.scheduleBy(Math.max(nextSweep, Date.now() + MIN_SWEEP_INTERVAL));
    } catch (fault) {
      // The platform gives up after six failures, so the object sets the next alarm itself.
      logFault("outbox.not_drained", fault);
      this.#alarm.scheduleBy(Date.now() + DRAIN_RETRY_DELAY);
    }
  }

  async #readSession({ id, lock }: SessionRead): Promise<Pick<Snapshot, "session" | "isLocked">> {
    if (lock === "never") return { session: this.session(id) };
    await this.#sessionLocks.take(id);
    const session = this.session(id);
    const isLocked = lock === "always" || (session !== undefined && isOpen(session));
    if (!isLocked) this.#sessionLocks.release(id);
    return { session, isLocked };
  }

  #checkEnvelope({ version, isCurrent, windows }: Envelope, now: number): Refusal | undefined {
    if (version < this.#version.get() && !isCurrent) return { reason: "stale", version: this.#version.get() };
    if (windows.length === 0) return undefined;
    const { refusedBy, roomAt } = this.#windows.take(windows, now);
    return refusedBy && { reason: "rate_limited", window: refusedBy, roomAt };
  }
}
