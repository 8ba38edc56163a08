import type { Effect } from "./effect.ts";

/** Sums of money are kept in millionths, where they are exact: 0.1 + 0.2 must fit a budget of 0.3. */
const UNITS = 1_000_000;

export function toUnits(amount: number): number {
  return Math.round(amount * UNITS);
}

export function fromUnits(units: number): number {
  return units / UNITS;
}

/** The digits that a double holds for certain. */
const SIGNIFICANT_DIGITS = 15;

/** Without the error that a sum or a product adds: 3 × 19.99 is 59.97. */
export function asWritten(amount: number): number {
  return Number.isInteger(amount) ? amount : Number(amount.toPrecision(SIGNIFICANT_DIGITS));
}

/** What the effects would spend, in units, whatever the currency. Undefined if an amount is unknown. */
export function spendingOf(effects: readonly Effect[]): number | undefined {
  let total = 0;
  for (const { kind, asset, amount, traits } of effects) {
    if (asset === "money" && traits.includes("not_understood")) return undefined;
    if (kind !== "spend") continue;
    if (amount === undefined) return undefined;
    // A negative amount moves money too, and must not earn room in a budget.
    total += toUnits(Math.abs(amount));
  }
  return Number.isFinite(total) ? total : undefined;
}
