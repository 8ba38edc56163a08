import type { DrawSource, MonthlyUsage, OverageLine, Usage } from "../../src/db/account/api.ts";
import type { Allowance } from "../../src/plans/allowance.ts";
import { UNLIMITED } from "../../src/plans/catalog.ts";

/** Where one decision comes from, and what it costs beyond the plan. */
export interface Draw {
  readonly source: DrawSource;
  readonly priceCents: number;
}

/** Counts decisions by month, source and price, so overage keeps the price at which it was drawn. */
export class Meter {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  /** Undefined when the allowance is spent. */
  nextDraw(allowance: Allowance, month: string): Draw | undefined {
    const { included, creditsGranted, overageCents, overageCap } = allowance;
    if (included === UNLIMITED) return { source: "included", priceCents: 0 };

    const drawn = this.#drawnIn(month);
    if (drawn.included < included) return { source: "included", priceCents: 0 };
    if (overageCents === null) return undefined;
    if (this.#creditsEverDrawn() < creditsGranted) return { source: "credits", priceCents: 0 };
    if (overageCap !== null && drawn.overage >= overageCap) return undefined;
    return { source: "overage", priceCents: overageCents };
  }

  draw({ source, priceCents }: Draw, month: string): void {
    this.#sql.exec(
      "INSERT INTO usage VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET decisions = decisions + 1",
      month,
      source,
      priceCents,
    );
  }

  usage(month: string): Usage {
    return { ...this.#drawnIn(month), creditsEverDrawn: this.#creditsEverDrawn() };
  }

  /** Oldest month first. */
  overage(): OverageLine[] {
    return this.#sql
      .exec<{ month: string; priceCents: number; decisions: number }>(
        "SELECT month, price_cents AS priceCents, decisions FROM usage WHERE source = 'overage' ORDER BY 1, 2",
      )
      .toArray();
  }

  #drawnIn(month: string): MonthlyUsage {
    const drawn = { included: 0, credits: 0, overage: 0 };
    const query = "SELECT source, decisions FROM usage WHERE month = ?";
    for (const { source, decisions } of this.#sql.exec<{ source: DrawSource; decisions: number }>(
      query,
      month,
    )) {
      drawn[source] += decisions;
    }
    return drawn;
  }

  #creditsEverDrawn(): number {
    const query = "SELECT total(decisions) AS drawn FROM usage WHERE source = 'credits'";
    return this.#sql.exec<{ drawn: number }>(query).one().drawn;
  }
}
