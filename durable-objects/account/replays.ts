import type { NewReplay, Replay } from "../../src/db/account/replay.ts";
import { DAY } from "../../src/platform/clock.ts";

const REPLAY_LIFETIME = DAY;

/** Left in place of an erased answer, so that the same key does not decide a second time. */
const ERASED_ANSWER = "";

/** Null is taken: it marks the rows from before customers were noted. */
const NO_CUSTOMER = "";

/** First answers, kept to be given again. */
export class Replays {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  find(id: string, now: number): Replay | undefined {
    const rows = this.#sql.exec<Pick<Replay, keyof Replay>>(
      `SELECT id, request_hash AS requestHash, allowed_under AS allowedUnder, nullif(answer, ?) AS answer
       FROM replays WHERE id = ? AND expires_at > ?`,
      ERASED_ANSWER,
      id,
      now,
    );
    return rows.toArray()[0];
  }

  keep({ id, requestHash, allowedUnder, answer, customerId = NO_CUSTOMER }: NewReplay, now: number): void {
    const values = [id, requestHash, allowedUnder, answer, now + REPLAY_LIFETIME, customerId];
    this.#sql.exec("REPLACE INTO replays VALUES (?, ?, ?, ?, ?, ?)", ...values);
  }

  /** A row that does not say whose it is may be this customer's, so its answer goes too. */
  forgetCustomer(customerId: string): void {
    this.#sql.exec(
      "UPDATE replays SET answer = ?, customer_id = ? WHERE customer_id = ? OR customer_id IS NULL",
      ERASED_ANSWER,
      NO_CUSTOMER,
      customerId,
    );
  }

  /** Deletes what has expired, and tells when that is next worth doing. */
  sweep(now: number): number | null {
    this.#sql.exec("DELETE FROM replays WHERE expires_at <= ?", now);
    return this.#sql.exec<{ due: number | null }>("SELECT min(expires_at) AS due FROM replays").one().due;
  }
}
