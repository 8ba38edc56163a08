import type { MessagePlace } from "../../src/db/account/commit.ts";
import { DAY } from "../../src/platform/clock.ts";

/** No longer than the shortest retention, so that a place that is found still has its text. */
const PLACE_LIFETIME = DAY;

/** Lets the gateway refer to messages that it has stored before. Losing a row only has them stored again. */
export class StoredMessages {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  find(keys: readonly string[], now: number): MessagePlace[] {
    const rows = this.#sql.exec<Pick<MessagePlace, keyof MessagePlace>>(
      `SELECT key, decision_id AS decisionId, position FROM stored_messages
       WHERE key IN (SELECT value FROM json_each(?)) AND expires_at > ?`,
      JSON.stringify(keys),
      now,
    );
    return rows.toArray();
  }

  keep({ key, decisionId, position }: MessagePlace, now: number): void {
    this.#sql.exec(
      "REPLACE INTO stored_messages VALUES (?, ?, ?, ?)",
      key,
      decisionId,
      position,
      now + PLACE_LIFETIME,
    );
  }

  /** For an erasure. The keys do not tell whose they are. */
  forgetAll(): void {
    this.#sql.exec("DELETE FROM stored_messages");
  }

  /** Deletes what has expired, and tells when that is next worth doing. */
  sweep(now: number): number | null {
    this.#sql.exec("DELETE FROM stored_messages WHERE expires_at <= ?", now);
    return this.#sql.exec<{ due: number | null }>("SELECT min(expires_at) AS due FROM stored_messages").one()
      .due;
  }
}
