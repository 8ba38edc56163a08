import type { Session } from "../../src/db/account/session.ts";
import { DAY, MINUTE } from "../../src/platform/clock.ts";

/** So that a late step is told that its session is over, not that there is none. */
const KEPT_AFTER_EXPIRY = DAY;

/** The indexed expiry moves in steps, so most revisions write one row and not three index entries beside it. */
const EXPIRY_STEP = 10 * MINUTE;

export const MAX_EVICTABLE = 10_000;

export class Sessions {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  find(id: string): Session | undefined {
    const [row] = this.#sql.exec<{ body: string }>("SELECT body FROM sessions WHERE id = ?", id);
    return row && JSON.parse(row.body);
  }

  isNext({ id, revision }: Session): boolean {
    const [row] = this.#sql.exec<{ revision: number }>("SELECT revision FROM sessions WHERE id = ?", id);
    return revision === (row?.revision ?? 0) + 1;
  }

  openCount(now: number): number {
    const query = "SELECT count(*) AS open FROM sessions WHERE is_evictable = 0 AND expires_at > ?";
    return this.#sql.exec<{ open: number }>(query, now).one().open;
  }

  put(session: Session): void {
    const { id, revision, endedAt, expiresAt, isEvictable } = session;
    const body = JSON.stringify(session);
    const indexed = [endedAt ?? Math.ceil(expiresAt / EXPIRY_STEP) * EXPIRY_STEP, isEvictable ? 1 : 0];
    const { rowsWritten } = this.#sql.exec(
      "UPDATE sessions SET revision = ?, body = ? WHERE id = ? AND expires_at = ? AND is_evictable = ?",
      revision,
      body,
      id,
      ...indexed,
    );
    if (rowsWritten === 0) {
      const columns = "id, revision, body, expires_at, is_evictable";
      this.#sql.exec(
        `REPLACE INTO sessions (${columns}) VALUES (?, ?, ?, ?, ?)`,
        id,
        revision,
        body,
        ...indexed,
      );
    }
    if (isEvictable && revision === 1) this.#evictIdlest();
  }

  forgetCustomer(customerId: string): void {
    this.#sql.exec("DELETE FROM sessions WHERE json_extract(body, '$.customerId') = ?", customerId);
  }

  /** Deletes the old ones, and tells when that is next worth doing. */
  sweep(now: number): number | null {
    this.#sql.exec("DELETE FROM sessions WHERE expires_at <= ?", now - KEPT_AFTER_EXPIRY);
    const query = "SELECT min(expires_at) + ? AS due FROM sessions";
    return this.#sql.exec<{ due: number | null }>(query, KEPT_AFTER_EXPIRY).one().due;
  }

  #evictIdlest(): void {
    this.#sql.exec(
      `DELETE FROM sessions WHERE rowid IN (
         SELECT rowid FROM sessions WHERE is_evictable = 1 ORDER BY expires_at DESC, rowid DESC LIMIT -1 OFFSET ?)`,
      MAX_EVICTABLE,
    );
  }
}
