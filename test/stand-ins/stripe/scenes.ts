// What customers, banks and time do at Stripe, and what a test may look at.
import { ensure, newId, now } from "./account.ts";
import { createInvoice, setStatus } from "./api.ts";
import { signEvent } from "./wire.ts";

const DAYS = { month: 30, year: 365 };
const MINIMUM_CHARGE = 50;
const CLOSED_DISPUTES = ["won", "lost", "warning_closed"];

const idIn = (url) => url.split("/").at(-1);

function subscribe(stripe, { customer, line_items, subscription_data }) {
  const price = stripe.get("price", line_items[0].price);
  const item = {
    id: newId("si"),
    price,
    current_period_end: now() + DAYS[price.recurring.interval] * 86_400,
  };
  const subscription = stripe.add("sub", "subscription", {
    customer,
    status: "incomplete",
    items: { object: "list", data: [item] },
    metadata: subscription_data?.metadata ?? {},
    default_payment_method: stripe.add("pm", "payment_method", { customer }).id,
    cancel_at: null,
    cancel_at_period_end: false,
  });
  stripe.emit("customer.subscription.created", subscription);
  setStatus(stripe, subscription.id, "active");
  stripe.emit("invoice.paid", invoiceOf(subscription));
  return subscription.id;
}

function invoiceOf({ id, customer }) {
  return {
    id: newId("in"),
    object: "invoice",
    customer,
    parent: { subscription_details: { subscription: id } },
  };
}

function chargeOf(stripe, url) {
  const { payment_intent, amount_total } = stripe.get("checkout.session", idIn(url));
  return { payment_intent, amount: amount_total };
}

/** An amount too small to charge goes to the customer's balance, which the next invoice takes up. */
function finalize(stripe, invoice) {
  const customer = stripe.get("customer", invoice.customer);
  const owed = invoice.total + (customer.balance ?? 0);
  customer.balance = owed < MINIMUM_CHARGE ? owed : 0;
  Object.assign(invoice, { status: "open", amount_due: owed - customer.balance });
}

export const SCENES = {
  /** A `delayed` payment, such as a bank debit, leaves the session unpaid until it clears. */
  pay(stripe, url, { delayed = false } = {}) {
    const session = stripe.get("checkout.session", idIn(url));
    ensure(session.status === "open", `The checkout is ${session.status}.`);
    Object.assign(session, { status: "complete", payment_status: delayed ? "unpaid" : "paid" });
    if (session.mode === "subscription") session.subscription = subscribe(stripe, session);
    else session.payment_intent = newId("pi");
    stripe.emit("checkout.session.completed", session);
    return session;
  },

  clearPayment(stripe, url) {
    const session = Object.assign(stripe.get("checkout.session", idIn(url)), { payment_status: "paid" });
    stripe.emit("checkout.session.async_payment_succeeded", session);
  },

  confirmChange(stripe, url) {
    const change = stripe.get("billing_portal.session", idIn(url)).flow_data.subscription_update_confirm;
    const subscription = stripe.get("subscription", change.subscription);
    subscription.items.data[0].price = stripe.get("price", change.items[0].price);
    stripe.emit("customer.subscription.updated", subscription);
    stripe.emit("invoice.paid", invoiceOf(subscription));
  },

  setStatus,

  failPayment(stripe, id) {
    stripe.emit("invoice.payment_failed", invoiceOf(setStatus(stripe, id, "past_due")));
  },

  /** The last retry of a subscription's payment has failed. */
  giveUp(stripe, id) {
    const ending = { ended_at: now(), cancellation_details: { reason: "payment_failed" } };
    Object.assign(stripe.get("subscription", id), ending);
    setStatus(stripe, id, "canceled");
  },

  voidInvoice(stripe, id) {
    stripe.emit(
      "invoice.voided",
      Object.assign(stripe.get("invoice", id), { status: "void", auto_advance: false }),
    );
  },

  /** A renewal's invoice takes the pending items with it. */
  renew(stripe, id) {
    const subscription = stripe.get("subscription", id);
    subscription.items.data[0].current_period_end += DAYS.month * 86_400;
    const { customer } = subscription;
    const invoice = createInvoice(stripe, {
      customer,
      billing_reason: "subscription_cycle",
      auto_advance: "true",
      pending_invoice_items_behavior: "include",
    });
    stripe.emit("invoice.paid", invoice);
  },

  /** Stripe finalizes and charges the invoices that advance by themselves. Gives the cents that it took. */
  collect(stripe, { declined = false } = {}) {
    let taken = 0;
    for (const invoice of stripe.all("invoice").reverse()) {
      if (!invoice.auto_advance) continue;
      if (invoice.status === "draft") finalize(stripe, invoice);
      if (declined && invoice.amount_due > 0) {
        stripe.emit("invoice.payment_failed", invoice);
        continue;
      }
      taken += invoice.amount_due;
      stripe.emit("invoice.paid", Object.assign(invoice, { status: "paid", auto_advance: false }));
    }
    return taken;
  },

  refund: (stripe, url, total) =>
    stripe.emit("charge.refunded", { ...chargeOf(stripe, url), amount_refunded: total }),

  /** Opens a dispute of the payment, and gives its id. */
  dispute(stripe, url, status = "needs_response", case_type = "chargeback") {
    const payment_method_details = { type: "card", card: { case_type } };
    const dispute = stripe.add("dp", "dispute", { ...chargeOf(stripe, url), status, payment_method_details });
    stripe.emit("charge.dispute.created", dispute);
    return dispute.id;
  },

  moveDispute(stripe, id, status) {
    const dispute = Object.assign(stripe.get("dispute", id), { status });
    stripe.emit(`charge.dispute.${CLOSED_DISPUTES.includes(status) ? "closed" : "updated"}`, dispute);
  },

  edit: (stripe, id, fields) => Object.assign(stripe.objects.get(id), fields),
  remove: (stripe, id) => stripe.objects.delete(id),
  forgetIdempotencyKeys: (stripe) => stripe.idempotent.clear(),

  /**
   * Each fault names an `operation`, or all. Its `kind` is `down` (a 503), `lost` (done, but a 504), `cut`
   * (done, with no answer) or `held` (done once, and answered when the faults are next set).
   */
  setFaults(stripe, faults) {
    for (const { release } of stripe.faults) release?.();
    stripe.faults = faults;
  },

  takeEvents: (stripe, secret, time) =>
    stripe.undelivered.splice(0).map((event) => signEvent(event, secret, time)),
  list: (stripe, object) => stripe.all(object),
  requests: (stripe) => stripe.requests,
  violations: (stripe) => stripe.violations,
};
