import { and, eq, isNull } from "drizzle-orm";
import type Stripe from "stripe";
import { type OverageCharge, overageCharges } from "../../../db/schema/billing.ts";
import { CURRENCY, inDollars } from "../../../plans/offers.ts";
import { startOfNextMonth, unixSeconds } from "../../../platform/clock.ts";
import { derivedId } from "../../../platform/ids.ts";
import { allOf, FULL_PAGE, idOf, TAGS } from "../../../platform/stripe.ts";
import type { Billing } from "../provider.ts";

/**
 * Invoices the customer's stored charges. It is safe to repeat after a crash at any step: an item is made
 * only if Stripe lists none for its charge, and Stripe puts an item on one invoice only. Items come before
 * their invoice, because a draft that was left empty would close by itself.
 */
export async function invoiceCharges(billing: Billing, customer: string): Promise<void> {
  const { db, stripe } = billing;
  const isDue = and(eq(overageCharges.customerId, customer), isNull(overageCharges.invoiceId));
  const due = await db.select().from(overageCharges).where(isDue);
  if (due.length === 0) return;

  const made = await allOf(stripe.invoiceItems.list({ customer, limit: FULL_PAGE }));
  const items = new Map<OverageCharge, Stripe.InvoiceItem>();
  for (const charge of due) {
    const found = made.find(({ metadata }) => metadata?.[TAGS.overage] === tagOf(charge));
    items.set(charge, found ?? (await createItem(billing, charge)));
  }

  const pending = [...items.values()].filter(({ invoice }) => !invoice).map(({ id }) => id);
  const newInvoiceId = pending.length > 0 ? await createInvoice(billing, customer, pending) : undefined;
  for (const [{ month, priceCents }, { invoice }] of items) {
    await db
      .update(overageCharges)
      .set({ invoiceId: idOf(invoice) ?? newInvoiceId })
      .where(and(isDue, eq(overageCharges.month, month), eq(overageCharges.priceCents, priceCents)));
  }
}

function tagOf({ month, priceCents }: OverageCharge): string {
  return `${month}:${priceCents}`;
}

function createItem({ stripe }: Billing, charge: OverageCharge): Promise<Stripe.InvoiceItem> {
  const { customerId, month, priceCents, decisions } = charge;
  const start = Date.parse(month);
  return stripe.invoiceItems.create(
    {
      customer: customerId,
      currency: CURRENCY,
      amount: decisions * priceCents,
      description: `Overage in ${month}: ${decisions} × $${inDollars(priceCents)} a decision`,
      period: { start: unixSeconds(start), end: unixSeconds(startOfNextMonth(start) - 1) },
      metadata: { [TAGS.overage]: tagOf(charge) },
    },
    { idempotencyKey: `overage:${customerId}:${tagOf(charge)}` },
  );
}

/** Left pending, the items would wait up to a year on a yearly plan, and for ever after a cancellation. */
async function createInvoice(
  { stripe }: Billing,
  customer: string,
  itemIds: readonly string[],
): Promise<string> {
  const create = async (paymentMethod: string | undefined): Promise<string> => {
    const { id } = await stripe.invoices.create(
      {
        customer,
        currency: CURRENCY,
        auto_advance: true,
        pending_invoice_items_behavior: "include",
        default_payment_method: paymentMethod,
      },
      { idempotencyKey: derivedId("invoice", ...itemIds.toSorted(), paymentMethod ?? "") },
    );
    return id;
  };

  // Checkout saves the card on the subscription, where an invoice of its own would not look for it.
  const [newest] = (await stripe.subscriptions.list({ customer, status: "all", limit: 1 })).data;
  return create(idOf(newest?.default_payment_method)).catch((fault: unknown) => {
    const isCardGone = fault instanceof stripe.errors.StripeError && fault.param === "default_payment_method";
    if (!isCardGone) throw fault;
    return create(undefined);
  });
}
