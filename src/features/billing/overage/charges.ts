import { callAccount } from "../../../db/account/api.ts";
import { inInsertableParts, type Statement } from "../../../db/database.ts";
import { type Customer, type OverageCharge, overageCharges } from "../../../db/schema/billing.ts";
import type { Services } from "../../../db/services.ts";
import { HOUR, monthOf, startOfNextMonth } from "../../../platform/clock.ts";

/** A month is billed this long after its end, to allow for clock skew. */
const CLOSING_DELAY = HOUR;

export function nextSettlement(now: number): number {
  return startOfNextMonth(now - CLOSING_DELAY) + CLOSING_DELAY;
}

export function isClosed(month: string, now: number): boolean {
  return month < monthOf(now - CLOSING_DELAY);
}

/** The account's overage so far. Months before it became a Stripe customer are left out. */
export async function meteredCharges(
  { env }: Services,
  accountId: string,
  customer: Customer,
): Promise<OverageCharge[]> {
  const lines = await callAccount(env, accountId, (account) => account.overage());
  return lines
    .filter(({ month }) => month >= monthOf(customer.createdAt))
    .map((line) => ({ ...line, customerId: customer.id, invoiceId: null, payment: null }));
}

/** A charge that is stored already stays as it is. */
export function storeCharges({ db }: Services, charges: readonly OverageCharge[]): Statement[] {
  return inInsertableParts(charges, overageCharges).map((part) =>
    db.insert(overageCharges).values(part).onConflictDoNothing(),
  );
}
