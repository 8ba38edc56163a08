import { eq, sql } from "drizzle-orm";
import type Stripe from "stripe";
import type { Statement } from "../../../db/database.ts";
import { accounts } from "../../../db/schema/accounts.ts";
import { customers, type Purchase, purchases } from "../../../db/schema/billing.ts";
import type { Services } from "../../../db/services.ts";
import { findOffer } from "../../../plans/offers.ts";
import { idOf, TAGS } from "../../../platform/stripe.ts";
import type { Billing } from "../provider.ts";
import { changeAccount } from "./account-change.ts";
import { readDispute } from "./disputes.ts";

/** A later refund or dispute of a payment. */
type Reversal = Pick<Purchase, "refundedCents" | "dispute">;

/** Grants what a paid checkout bought, once for each session. */
export async function fulfil(services: Services, session: Stripe.Checkout.Session): Promise<void> {
  const { db } = services;
  const offer = findOffer(session.metadata?.[TAGS.offer]);
  const customerId = idOf(session.customer);
  if (!offer || !customerId || session.mode !== "payment" || session.payment_status === "unpaid") return;
  const customer = await db.select().from(customers).where(eq(customers.id, customerId)).get();
  if (!customer?.accountId) return;

  const { accountId } = customer;
  const bought = {
    offerId: offer.id,
    credits: offer.credits ?? 0,
    cents: session.amount_total ?? offer.cents,
  };
  await changeAccount(services, accountId, async () => {
    if (await findPurchase(services, session.id)) return undefined;
    return {
      name: "billing.purchased",
      subjectId: session.id,
      details: bought,
      statements: [
        db.insert(purchases).values({ sessionId: session.id, accountId, ...bought, createdAt: Date.now() }),
        addCredits(services, accountId, bought.credits),
      ],
    };
  });
}

/** The refunded amount only grows, so an event that arrives out of order changes nothing. */
export function recordRefund(billing: Billing, paymentId: string, refundedCents: number): Promise<void> {
  return reverse(billing, paymentId, async (known) => ({
    dispute: known.dispute,
    refundedCents: Math.max(known.refundedCents, refundedCents),
  }));
}

export function refreshDispute(billing: Billing, paymentId: string): Promise<void> {
  return reverse(billing, paymentId, async ({ refundedCents }) => ({
    refundedCents,
    dispute: await readDispute(billing, paymentId),
  }));
}

/** Removes the credits of a refunded or disputed payment, or restores them when a dispute is won. */
async function reverse(
  billing: Billing,
  paymentId: string,
  update: (known: Reversal) => Promise<Reversal>,
): Promise<void> {
  const [session] = (await billing.stripe.checkout.sessions.list({ payment_intent: paymentId })).data;
  if (!session) return;
  // The payment's own event may not have arrived yet.
  await fulfil(billing, session);
  const accountId = (await findPurchase(billing, session.id))?.accountId;
  if (!accountId) return;

  await changeAccount(billing, accountId, async () => {
    const before = await findPurchase(billing, session.id);
    if (!before) return undefined;
    const { refundedCents, dispute } = await update(before);
    if (refundedCents === before.refundedCents && dispute === before.dispute) return undefined;

    const credits = creditsHeld({ ...before, refundedCents, dispute }) - creditsHeld(before);
    return {
      name: "billing.purchase_adjusted",
      subjectId: session.id,
      details: { refundedCents, dispute, credits },
      statements: [
        billing.db
          .update(purchases)
          .set({ refundedCents, dispute })
          .where(eq(purchases.sessionId, session.id)),
        addCredits(billing, accountId, credits),
      ],
    };
  });
}

function creditsHeld({ credits, cents, refundedCents, dispute }: Purchase): number {
  if (dispute === "open" || dispute === "lost") return 0;
  if (refundedCents === 0) return credits;
  return credits - Math.floor((credits * Math.min(refundedCents, cents)) / cents);
}

function findPurchase({ db }: Services, sessionId: string): Promise<Purchase | undefined> {
  return db.select().from(purchases).where(eq(purchases.sessionId, sessionId)).get();
}

function addCredits({ db }: Services, accountId: string, credits: number): Statement {
  const creditsGranted = sql`max(${accounts.creditsGranted} + ${credits}, 0)`;
  return db.update(accounts).set({ creditsGranted }).where(eq(accounts.id, accountId));
}
