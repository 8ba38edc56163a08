import type { Labels } from "../../src/db/records.ts";
import { DAY } from "../../src/platform/clock.ts";

/** Shorter than any plan's retention. The ledger is the lasting record. */
const KEPT_AFTER_EXPIRY = 2 * DAY;

/** More answers than this about one action are not looked through. */
const MAX_EARLIER_ANSWERS = 100;

/** Who asks about what. Requests that agree in all of this share one pending approval. */
export interface ApprovalRequest extends Pick<Labels, "customerId"> {
  /** The credential that asked, and alone may claim. */
  readonly askedBy: string;
  readonly fingerprint: string;
  readonly sessionId?: string | undefined;
  /** Set when the agent's host puts the question to its user too. */
  readonly hostPrompts?: true | undefined;
  /** The host's id for the call. Its result is found by this, since a host may report it in another folder. */
  readonly callId?: string | undefined;
}

/** A request for a person's answer. The action and the reasons are in its decision's history entry. */
export interface Approval extends ApprovalRequest, Labels {
  readonly id: string;
  /** 1 when new. A commit goes through only with the next one. */
  readonly revision: number;
  readonly decisionId: string;
  /** The decision's masked content, where the history keeps none. It goes with the answer, or at expiry. */
  readonly heldContent?: string | undefined;
  /** Set when only the host's prompt shows all that would run. Here it can only be rejected. */
  readonly cannotBeShown?: true;
  /** As last written: a pending one may have expired since. */
  readonly status: "pending" | "approved" | "rejected";
  readonly createdAt: number;
  readonly expiresAt: number;
  readonly resolvedBy?: string;
  readonly resolvedAt?: number;
  readonly note?: string | undefined;
  /** The host in which the asking key says that the action ran. Nobody answered in Gatehouse. */
  readonly reportedIn?: string;
  readonly claimedAt?: number;
  /** When the asking key last reported that the action ran although it was rejected. */
  readonly ranAt?: number;
}

export interface EarlierApprovals {
  /** The one that waits for an answer to this very request. */
  readonly pending: Approval | undefined;
  /** About the same action, from the same key and for the same customer. The latest answer comes first. */
  readonly answered: readonly Approval[];
}

export interface ApprovalQuery {
  readonly status?: Approval["status"] | "expired" | undefined;
  readonly askedBy?: string | undefined;
  /** Only those with a smaller id. */
  readonly before?: string | undefined;
  readonly limit: number;
}

/** As the index of those approvals has it. */
const HOLDS_CONTENT = "body ->> 'heldContent' IS NOT NULL";

const SAME_ACTION = "WHERE fingerprint = ? AND asked_by = ? AND body ->> 'customerId' IS ?";

function sameAction({ fingerprint, askedBy, customerId }: ApprovalRequest): SqlStorageValue[] {
  return [fingerprint, askedBy, customerId ?? null];
}

export class Approvals {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  find(id: string): Approval | undefined {
    return this.#select("WHERE id = ?", [id])[0];
  }

  /** Newest first. */
  list({ status, askedBy, before, limit }: ApprovalQuery, now: number): Approval[] {
    const filters: [condition: string, value: SqlStorageValue | undefined][] = [
      ["status = ?", status === "expired" ? "pending" : status],
      ["expires_at > ?", status === "pending" ? now : undefined],
      ["expires_at <= ?", status === "expired" ? now : undefined],
      ["asked_by = ?", askedBy],
      ["id < ?", before],
    ];
    const given = filters.filter(([, value]) => value !== undefined);
    const where = given.map(([condition]) => condition).join(" AND ") || "true";
    return this.#select(`WHERE ${where} ORDER BY id DESC LIMIT ?`, [
      ...given.map(([, value]) => value),
      limit,
    ]);
  }

  /** The fingerprint under which this call was asked about. */
  fingerprintOfCall({ askedBy, sessionId, callId }: ApprovalRequest, now: number): string | undefined {
    if (callId === undefined || sessionId === undefined) return undefined;
    const query =
      "WHERE expires_at > ? AND asked_by = ? AND body ->> 'sessionId' = ? AND body ->> 'callId' = ?";
    return this.#select(query, [now, askedBy, sessionId, callId])[0]?.fingerprint;
  }

  earlier(request: ApprovalRequest, now: number): EarlierApprovals {
    const answered = this.#select(
      `${SAME_ACTION} AND status <> 'pending' ORDER BY body ->> 'resolvedAt' DESC, id DESC LIMIT ?`,
      [...sameAction(request), MAX_EARLIER_ANSWERS],
    );
    return { pending: this.#pendingFor(request, now), answered };
  }

  /** A new one is not next while the same request has one pending, so parallel calls open one between them. */
  isNext(approval: Approval, now: number): boolean {
    if (approval.revision === 1 && this.#pendingFor(approval, now)) return false;
    return approval.revision === (this.find(approval.id)?.revision ?? 0) + 1;
  }

  /** Ends those that could still be claimed for this input. */
  expireApproved(fingerprint: string, now: number): void {
    const query = "WHERE fingerprint = ? AND status = 'approved' AND expires_at > ?";
    for (const approval of this.#select(query, [fingerprint, now])) {
      if (approval.claimedAt === undefined)
        this.put({ ...approval, revision: approval.revision + 1, expiresAt: now });
    }
  }

  put(approval: Approval): void {
    const { id, status, askedBy, fingerprint, expiresAt } = approval;
    const values = [id, status, askedBy, fingerprint, expiresAt, JSON.stringify(approval)];
    this.#sql.exec("REPLACE INTO approvals VALUES (?, ?, ?, ?, ?, ?)", ...values);
  }

  forgetCustomer(customerId: string): void {
    this.#sql.exec("DELETE FROM approvals WHERE json_extract(body, '$.customerId') = ?", customerId);
  }

  /** Deletes the old ones and the text of the expired ones, and tells when that is next worth doing. */
  sweep(now: number): number | null {
    this.#sql.exec("DELETE FROM approvals WHERE expires_at <= ?", now - KEPT_AFTER_EXPIRY);
    this.#sql.exec(
      `UPDATE approvals SET body = json_remove(body, '$.heldContent') WHERE ${HOLDS_CONTENT} AND expires_at <= ?`,
      now,
    );
    const query = `SELECT min(due) AS due FROM (
      SELECT min(expires_at) + ? AS due FROM approvals
      UNION ALL SELECT min(expires_at) FROM approvals WHERE ${HOLDS_CONTENT})`;
    return this.#sql.exec<{ due: number | null }>(query, KEPT_AFTER_EXPIRY).one().due;
  }

  #pendingFor(request: ApprovalRequest, now: number): Approval | undefined {
    const { sessionId = null, hostPrompts } = request;
    return this.#select(
      `${SAME_ACTION} AND status = 'pending' AND expires_at > ?
       AND body ->> 'sessionId' IS ? AND body ->> 'hostPrompts' IS ? LIMIT 1`,
      [...sameAction(request), now, sessionId, hostPrompts ? 1 : null],
    )[0];
  }

  #select(clauses: string, values: readonly unknown[]): Approval[] {
    const rows = this.#sql.exec<{ body: string }>(`SELECT body FROM approvals ${clauses}`, ...values);
    return rows.toArray().map(({ body }) => JSON.parse(body));
  }
}
