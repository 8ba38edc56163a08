// The operations that Gatehouse uses, with the rules of Stripe's that a parameter schema cannot state.
import { ensure, newId } from "./account.ts";

function page(items, { limit = 10, starting_after }, ...filters) {
  const matching = items.filter((item) => filters.every((passes) => passes(item)));
  const rest = matching.slice(matching.findIndex(({ id }) => id === starting_after) + 1);
  return { object: "list", data: rest.slice(0, Number(limit)), has_more: rest.length > Number(limit) };
}

/** Lists the objects whose fields equal the parameters of the same names. */
const listOf =
  (object, fields, passes = () => true) =>
  (stripe, params) =>
    page(
      stripe.all(object),
      params,
      (item) => fields.every((field) => params[field] === undefined || String(item[field]) === params[field]),
      (item) => passes(item, params),
    );

const update = (object) => (stripe, params, id) => Object.assign(stripe.get(object, id), params);

function wholeCents(text) {
  ensure(/^\d+$/.test(text), `Invalid integer: ${text}`);
  return Number(text);
}

function createPrice(stripe, { transfer_lookup_key, unit_amount, recurring = null, ...fields }) {
  stripe.get("product", fields.product, "product");
  const holder = stripe.all("price").find(({ lookup_key }) => lookup_key && lookup_key === fields.lookup_key);
  ensure(!holder || transfer_lookup_key === "true", "A price already uses that lookup key.");
  if (holder) holder.lookup_key = null;
  return stripe.add("price", "price", {
    ...fields,
    recurring,
    unit_amount: wholeCents(unit_amount),
    active: true,
  });
}

function createCheckout(stripe, params) {
  const { customer, line_items, mode, subscription_data, payment_intent_data } = params;
  stripe.get("customer", customer, "customer");
  const price = stripe.get("price", line_items[0].price, "line_items[0][price]");
  ensure((mode === "subscription") === Boolean(price.recurring), `That price does not suit ${mode} mode.`);
  ensure(!(mode === "payment" ? subscription_data : payment_intent_data), `Wrong data for ${mode} mode.`);
  // Managed Payments is on, as in a new account, unless the request turns it off.
  const isTaxable =
    params.managed_payments?.enabled === "false" || stripe.get("product", price.product).tax_code;
  ensure(
    isTaxable,
    "Managed Payments, which is enabled by default on your account, needs a product tax code.",
  );
  const id = newId("cs");
  const state = { status: "open", payment_status: "unpaid", payment_intent: null, subscription: null };
  const url = `https://checkout.stripe.test/${id}`;
  return stripe.add("cs", "checkout.session", {
    ...params,
    ...state,
    id,
    url,
    amount_total: price.unit_amount,
  });
}

function expireCheckout(stripe, _, id) {
  const session = stripe.get("checkout.session", id);
  ensure(session.status === "open", "Only an open session can be expired.");
  return Object.assign(session, { status: "expired", url: null });
}

function createPortalSession(stripe, params) {
  stripe.get("customer", params.customer, "customer");
  const { features } = stripe.get("billing_portal.configuration", params.configuration, "configuration");
  const change = params.flow_data?.subscription_update_confirm;
  if (change) {
    const { customer, items } = stripe.get("subscription", change.subscription, "subscription");
    const [{ id, price }] = change.items;
    ensure(customer === params.customer, "The subscription is another customer's.");
    ensure(items.data.length === 1 && items.data[0].id === id, "That is not the subscription's one item.");
    ensure(items.data[0].price.id !== price, "There are no changes to confirm.");
    const isOffered = features.subscription_update.products.some(({ prices }) => prices.includes(price));
    ensure(isOffered, "The configuration does not include that price.");
  }
  const id = newId("bps");
  return stripe.add("bps", "billing_portal.session", {
    ...params,
    id,
    url: `https://billing.stripe.test/${id}`,
  });
}

export function setStatus(stripe, id, status) {
  const subscription = stripe.get("subscription", id);
  ensure(subscription.status !== "canceled", "The subscription has been canceled.");
  subscription.status = status;
  if (status === "canceled") {
    for (const invoice of stripe.all("invoice")) {
      if (invoice.customer === subscription.customer) invoice.auto_advance = false;
    }
  }
  stripe.emit(`customer.subscription.${status === "canceled" ? "deleted" : "updated"}`, subscription);
  return subscription;
}

function updateSubscription(stripe, { cancel_at_period_end }, id) {
  const subscription = stripe.get("subscription", id);
  subscription.cancel_at_period_end = cancel_at_period_end === "true";
  return setStatus(stripe, id, subscription.status);
}

export function createInvoice(stripe, params) {
  const { customer, default_payment_method, pending_invoice_items_behavior } = params;
  stripe.get("customer", customer, "customer");
  if (default_payment_method) stripe.get("payment_method", default_payment_method, "default_payment_method");
  const invoice = stripe.add("in", "invoice", {
    billing_reason: "manual",
    ...params,
    auto_advance: params.auto_advance === "true",
    status: "draft",
    total: 0,
  });
  if (pending_invoice_items_behavior !== "include") return invoice;

  for (const item of stripe.all("invoiceitem")) {
    if (item.customer !== customer || item.invoice) continue;
    item.invoice = invoice.id;
    invoice.total += item.amount;
  }
  return invoice;
}

function updateInvoice(stripe, { auto_advance }, id) {
  const invoice = stripe.get("invoice", id);
  ensure(["draft", "open"].includes(invoice.status), "Only a draft or open invoice can be advanced.");
  return Object.assign(invoice, { auto_advance: auto_advance === "true" });
}

export const OPERATIONS = {
  "POST /v1/products": (stripe, params) => stripe.add("prod", "product", { ...params, active: true }),
  "GET /v1/products": listOf("product", [], ({ id }, { ids }) => !ids || ids.includes(id)),
  "POST /v1/prices": createPrice,
  "POST /v1/prices/{id}": update("price"),
  "GET /v1/prices": listOf("price", ["active"], (price, { lookup_keys }) =>
    lookup_keys.includes(price.lookup_key),
  ),
  "POST /v1/customers": (stripe, params) => stripe.add("cus", "customer", params),
  "POST /v1/checkout/sessions": createCheckout,
  "GET /v1/checkout/sessions": listOf("checkout.session", ["customer", "status", "payment_intent"]),
  "GET /v1/checkout/sessions/{id}": (stripe, _, id) => stripe.get("checkout.session", id),
  "POST /v1/checkout/sessions/{id}/expire": expireCheckout,
  "POST /v1/billing_portal/configurations": (stripe, params) =>
    stripe.add("bpc", "billing_portal.configuration", { ...params, active: true }),
  "POST /v1/billing_portal/configurations/{id}": update("billing_portal.configuration"),
  "GET /v1/billing_portal/configurations": listOf("billing_portal.configuration", ["active"]),
  "POST /v1/billing_portal/sessions": createPortalSession,
  "GET /v1/subscriptions": listOf(
    "subscription",
    ["customer"],
    (subscription, { status }) => status === "all" || subscription.status !== "canceled",
  ),
  "POST /v1/subscriptions/{id}": updateSubscription,
  "DELETE /v1/subscriptions/{id}": (stripe, _, id) => setStatus(stripe, id, "canceled"),
  "POST /v1/invoiceitems": (stripe, params) => {
    stripe.get("customer", params.customer, "customer");
    return stripe.add("ii", "invoiceitem", { invoice: null, ...params, amount: wholeCents(params.amount) });
  },
  "GET /v1/invoiceitems": listOf("invoiceitem", ["customer"]),
  "POST /v1/invoices": createInvoice,
  "GET /v1/invoices": listOf("invoice", ["customer"]),
  "POST /v1/invoices/{id}": updateInvoice,
  "GET /v1/disputes": listOf("dispute", ["payment_intent"]),
};
