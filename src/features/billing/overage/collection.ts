import { allOf, FULL_PAGE, idOf, TAGS } from "../../../platform/stripe.ts";
import type { Billing } from "../provider.ts";

/**
 * When a subscription is cancelled, Stripe stops collecting all of the customer's invoices. Overage has been
 * used and is still owed, so collection of its invoices is resumed. A subscription's own invoices stay stopped.
 */
export async function resumeOverageCollection({ stripe }: Billing, customer: string): Promise<void> {
  const items = await allOf(stripe.invoiceItems.list({ customer, limit: FULL_PAGE }));
  const overage = items.filter(({ metadata }) => metadata?.[TAGS.overage]);
  const invoiceIds = new Set(overage.map(({ invoice }) => idOf(invoice)));
  if (invoiceIds.size === 0) return;

  const invoices = await allOf(stripe.invoices.list({ customer, limit: FULL_PAGE }));
  for (const { id, status, auto_advance, billing_reason } of invoices) {
    const isOurs = invoiceIds.has(id) && billing_reason === "manual";
    const isStopped = (status === "draft" || status === "open") && !auto_advance;
    if (isOurs && isStopped) await stripe.invoices.update(id, { auto_advance: true });
  }
}
