import type { Charge } from "../../src/db/account/commit.ts";

/** A charge outlasts its window by at most one such part of it, and a budget never has more rows. */
const BUCKETS_IN_WINDOW = 60;

/** The counters of behaviour contracts. */
export class Budgets {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  isTooMuch({ budget, amount, limit }: Charge, now: number): boolean {
    if (limit === undefined) return false;
    const query = "SELECT total(amount) AS used FROM charges WHERE budget = ? AND expires_at > ?";
    return this.#sql.exec<{ used: number }>(query, budget, now).one().used + amount > limit;
  }

  charge({ budget, amount, window }: Charge, now: number): void {
    const bucket = window / BUCKETS_IN_WINDOW;
    const expiresAt = Math.ceil((now + window) / bucket) * bucket;
    this.#sql.exec(
      "INSERT INTO charges VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
      budget,
      expiresAt,
      amount,
    );
  }

  /** Deletes what has expired, and tells when that is next worth doing. */
  sweep(now: number): number | null {
    this.#sql.exec("DELETE FROM charges WHERE expires_at <= ?", now);
    return this.#sql.exec<{ due: number | null }>("SELECT min(expires_at) AS due FROM charges").one().due;
  }
}
