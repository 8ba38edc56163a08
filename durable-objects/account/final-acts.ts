import type { FinalAct } from "../../src/db/account/api.ts";
import { withdrawalOf } from "../../src/db/account/withdrawals.ts";
import type { ChangeRow } from "../../src/db/schema/accounts.ts";
import { DAY } from "../../src/platform/clock.ts";

/** A day longer than D1's Time Travel reaches. */
const LIFETIME = 31 * DAY;

/** The changes after which a secret no longer works. Their subject is its credential. */
const REVOCATIONS = ["key.revoked", "key.rotated", "device.logged_out", "login.closed"];

/** The erasures, revocations and withdrawals that a restore of D1 would undo, kept so that it can repeat them. */
export class FinalActs {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  /** Tells whether it is new. */
  keep(act: FinalAct, now: number): boolean {
    const insert = "INSERT INTO final_acts VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
    return this.#sql.exec(insert, act.id, JSON.stringify(act), now + LIFETIME).rowsWritten > 0;
  }

  noteChange(change: ChangeRow, now: number): void {
    const { id, name, subjectId } = change;
    const withdrawal = withdrawalOf(change);
    if (withdrawal) this.keep(withdrawal, now);
    if (REVOCATIONS.includes(name)) this.keep({ kind: "revocation", id, credentialId: subjectId }, now);
  }

  all(): FinalAct[] {
    const rows = this.#sql.exec<{ body: string }>("SELECT body FROM final_acts").toArray();
    return rows.map(({ body }) => JSON.parse(body));
  }

  /** Deletes what has expired, and tells when that is next worth doing. */
  sweep(now: number): number | null {
    this.#sql.exec("DELETE FROM final_acts WHERE expires_at <= ?", now);
    return this.#sql.exec<{ due: number | null }>("SELECT min(expires_at) AS due FROM final_acts").one().due;
  }
}
