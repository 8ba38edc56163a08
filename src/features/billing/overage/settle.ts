import { and, eq, isNotNull, lte } from "drizzle-orm";
import { runBatch } from "../../../db/database.ts";
import type { Entry } from "../../../db/entries.ts";
import { type Customer, customers, overageCharges } from "../../../db/schema/billing.ts";
import type { Erasure, Reaction, Services } from "../../../db/services.ts";
import { MINUTE } from "../../../platform/clock.ts";
import { logFault } from "../../../platform/log.ts";
import { ACCOUNT_ADMINISTERED } from "../../accounts/index.ts";
import { expireCheckout, openCheckoutsOf } from "../checkout.ts";
import { findCustomer } from "../customers.ts";
import { type Billing, isConfigured, withStripe } from "../provider.ts";
import { readSubscriptions } from "../subscriptions.ts";
import { stopRenewingSuperseded } from "../superseded.ts";
import { isClosed, meteredCharges, nextSettlement, storeCharges } from "./charges.ts";
import { invoiceCharges } from "./invoice.ts";

const CUSTOMERS_AT_ONCE = 20;
const RETRY_DELAY = 10 * MINUTE;

/** Stops at the first fault, so an outage does not hold up other cron jobs. That customer is retried last. */
export async function settleCustomers(services: Services): Promise<void> {
  if (!isConfigured(services)) return;
  const due = await services.db
    .select({ id: customers.id })
    .from(customers)
    .where(lte(customers.settleAt, Date.now()))
    .orderBy(customers.settleAt)
    .limit(CUSTOMERS_AT_ONCE);
  for (const { id } of due) await settle(services, id);
}

/** Stripe sends no event when the operator grants a plan, which may supersede a subscription. */
export async function settleAfterGrant(
  { db }: Services,
  accountId: string,
  entries: readonly Entry[],
): Promise<Reaction> {
  const isGranted = entries.some(
    ({ record }) => record.kind !== "decision" && record.name === ACCOUNT_ADMINISTERED,
  );
  if (!isGranted) return { statements: [], events: [] };
  const makeDue = db
    .update(customers)
    .set({ settleAt: Date.now() })
    .where(eq(customers.accountId, accountId));
  return { statements: [makeDue], events: [] };
}

/** Moves what a deleted account owes out of its object, so that erasing it need not wait for Stripe. */
export async function releaseCustomer(
  services: Services,
  accountId: string,
  erasure: Erasure,
): Promise<void> {
  if (erasure.scope !== "account") return;
  const customer = await findCustomer(services, accountId);
  if (!customer) return;

  const { db } = services;
  const released = { accountId: null, subscriptions: [], settleAt: Date.now() };
  await runBatch(db, [
    ...storeCharges(services, await meteredCharges(services, accountId, customer)),
    db.update(customers).set(released).where(eq(customers.id, customer.id)),
  ]);
  if (!isConfigured(services)) return;
  await settle(services, customer.id).catch((fault: unknown) =>
    logFault("billing.closing_postponed", fault, { customerId: customer.id }),
  );
}

async function settle(services: Services, customerId: string): Promise<void> {
  const now = Date.now();
  // Moving the due time is a lease: it keeps a parallel run out, and brings a retry after a crash.
  const [customer] = await services.db
    .update(customers)
    .set({ settleAt: now + RETRY_DELAY })
    .where(and(eq(customers.id, customerId), lte(customers.settleAt, now)))
    .returning();
  if (!customer) return;

  const { accountId } = customer;
  await withStripe(services, (billing) =>
    accountId === null ? close(billing, customerId) : billClosedMonths(billing, accountId, customer, now),
  );
}

async function billClosedMonths(
  billing: Billing,
  accountId: string,
  customer: Customer,
  now: number,
): Promise<void> {
  const { db } = billing;
  const metered = await meteredCharges(billing, accountId, customer);
  const closed = metered.filter(({ month }) => isClosed(month, now));
  await runBatch(db, storeCharges(billing, closed));
  await invoiceCharges(billing, customer.id);
  if (customer.subscriptions.length > 0) {
    await stopRenewingSuperseded(billing, accountId, await readSubscriptions(billing, customer.id));
  }
  await db
    .update(customers)
    .set({ settleAt: nextSettlement(now) })
    .where(and(eq(customers.id, customer.id), isNotNull(customers.accountId)));
}

async function close(billing: Billing, customerId: string): Promise<void> {
  const { db, stripe } = billing;
  for (const { id } of await openCheckoutsOf(billing, customerId)) await expireCheckout(billing, id);
  for (const { id } of await readSubscriptions(billing, customerId)) await stripe.subscriptions.cancel(id);
  await invoiceCharges(billing, customerId);
  await runBatch(db, [
    db.delete(overageCharges).where(eq(overageCharges.customerId, customerId)),
    db.delete(customers).where(eq(customers.id, customerId)),
  ]);
}
