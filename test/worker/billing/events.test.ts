import { expect, test } from "vitest";
import { syncCatalog } from "../../../src/cli/billing/sync.ts";
import { MINUTE } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import { admin, until } from "../../support/service.ts";
import {
  billingOf,
  checkout,
  creditsOf,
  decide,
  openShop,
  planOf,
  topOff,
  WEBHOOK_SECRET,
} from "./support.ts";

test("an event counts only with a fresh signature of its very bytes", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner({ plan: "pro" });
  const paid = async (...signing) => {
    await shop.play("pay", await topOff(owner, "pack_100"));
    return (await shop.takeEvents(...signing))[0];
  };
  const good = await paid();
  const bad = [
    await paid("whsec_another"),
    await paid(WEBHOOK_SECRET, Date.now() - 6 * MINUTE),
    { ...good, body: `${good.body} ` },
    { ...good, signature: "" },
    { ...good, body: "" },
  ];
  for (const event of bad) expectError(await shop.post(event), 400, "VALIDATION_ERROR");
  expect(await creditsOf(owner)).toBe(0);
  await shop.send(good);
  expect(await creditsOf(owner)).toBe(100);
});

test("copies of events that race grant each thing once, with one ledger entry", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner({ plan: "developer" });
  await shop.play("pay", await topOff(owner, "pack_100"));
  await shop.play("pay", await topOff(owner, "pack_500"));
  await shop.play("pay", (await checkout(owner, { plan: "pro" })).url);
  const events = await shop.takeEvents();
  await Promise.all([...events, ...events, ...events].map(shop.send));

  expect(await billingOf(owner)).toMatchObject({ plan: "pro", usage: { credits: 600 } });
  const { text } = await owner.get("/api/logs");
  expect(text.match(/"billing\.\w+"/g).sort()).toEqual([
    '"billing.purchased"',
    '"billing.purchased"',
    '"billing.subscriptions_changed"',
  ]);
});

test("a delayed payment grants nothing until it clears", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner({ plan: "pro" });
  const url = await topOff(owner, "pack_100");
  await shop.happen("pay", url, { delayed: true });
  expect(await creditsOf(owner)).toBe(0);
  await shop.happen("clearPayment", url);
  expect(await creditsOf(owner)).toBe(100);
});

test("late events do not bring back a cancelled plan", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  const { subscription } = await shop.play("pay", (await checkout(owner, { plan: "pro" })).url);
  const late = await shop.takeEvents();
  await shop.send(late[0]);
  await shop.happen("setStatus", subscription, "canceled");
  for (const event of late) await shop.send(event);
  expect(await planOf(owner)).toBe("free");
});

test("a slow read of the subscriptions does not undo a later one that found nothing new", async () => {
  const read = "GET /v1/subscriptions";
  const shop = await openShop();
  const readsSoFar = async () => (await shop.play("requests")).filter((each) => each === read).length;
  const owner = await shop.newOwner();
  const subscription = await shop.subscribe(owner, { plan: "pro" });

  const before = await readsSoFar();
  await shop.play("setFaults", [{ operation: read, kind: "held" }]);
  await shop.play("setStatus", subscription, "unpaid");
  const slow = shop.send((await shop.takeEvents())[0]);
  await until("the slow read", async () => (await readsSoFar()) > before);
  await shop.happen("setStatus", subscription, "active");
  await shop.play("setFaults", []);
  await slow;
  expect(await planOf(owner)).toBe("pro");
});

test("an event that meets an outage is refused, so that Stripe sends it again", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  await shop.play("pay", (await checkout(owner, { plan: "pro" })).url);
  const [event] = await shop.takeEvents();
  await shop.play("setFaults", [{ kind: "down" }]);
  expectError(await shop.post(event), 502, "UPSTREAM_ERROR");
  expect(await planOf(owner)).toBe("free");
  await shop.play("setFaults", []);
  await shop.send(event);
  expect(await planOf(owner)).toBe("pro");
});

test("a new subscription ends the unpaid one that it replaces", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  await shop.happen("setStatus", await shop.subscribe(owner, { plan: "pro" }), "unpaid");
  await shop.subscribe(owner, { plan: "developer" });
  expect((await shop.play("list", "subscription")).map(({ status }) => status)).toEqual([
    "active",
    "canceled",
  ]);
  expect(await planOf(owner)).toBe("developer");
});

test("a cancellation for the period's end is shown, and the plan holds until then", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  const subscription = await shop.subscribe(owner, { plan: "pro" });
  await shop.play("edit", subscription, { cancel_at_period_end: true });
  await shop.happen("setStatus", subscription, "active");
  const { plan, subscriptions } = await billingOf(owner);
  expect([plan, subscriptions[0].endsAt]).toEqual(["pro", subscriptions[0].periodEndsAt]);
});

test("what the operator has granted outlasts renewals, and a contract outlasts a cancellation", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  const grant = (terms) => admin.ok("PATCH", "/api/admin/accounts", { email: owner.email, ...terms });
  const subscription = await shop.subscribe(owner, { plan: "developer" });
  await grant({ plan: "business", addOns: ["legacy_redteam"] });
  await shop.happen("renew", subscription);
  expect(await planOf(owner)).toBe("business");

  await grant({ plan: "enterprise" });
  await shop.happen("setStatus", subscription, "canceled");
  expect(await billingOf(owner)).toMatchObject({ plan: "enterprise", addOns: ["legacy_redteam"] });
});

test("a second downgrade keeps the longest retention of the grace", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  const subscription = await shop.subscribe(owner, { plan: "business" });
  await shop.changePlan(owner, "developer");
  await shop.happen("setStatus", subscription, "canceled");
  expect((await billingOf(owner)).retentionGrace.retentionDays).toBe(365);
});

test("a subscriber keeps the plan when its price is replaced", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  const subscription = await shop.subscribe(owner, { plan: "pro" });
  const price = (await shop.play("list", "price")).find(({ lookup_key }) => lookup_key === "pro_month");
  await shop.play("edit", price.id, { unit_amount: 69_900, metadata: {} });
  await syncCatalog(shop.sdk);
  await shop.happen("renew", subscription);
  expect(await planOf(owner)).toBe("pro");
});

test("refunds take back their share of the credits, in whatever order they are reported", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner({ plan: "pro" });
  const url = await topOff(owner, "pack_500");
  await shop.play("pay", url);
  await shop.play("refund", url, 3500);
  await shop.play("refund", url, 7000);
  for (const event of (await shop.takeEvents()).reverse()) {
    await shop.send(event);
    expect(await creditsOf(owner)).toBe(250);
  }
});

test("refunded credits that were already spent come out of the next pack", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner({ plan: "pro", includedDecisions: 0 });
  const url = await topOff(owner, "pack_100");
  await shop.happen("pay", url);
  await decide(owner, 3);
  await shop.happen("refund", url, 2900);
  await shop.happen("pay", await topOff(owner, "pack_100"));
  expect(await creditsOf(owner)).toBe(97);
});

async function buyPack() {
  const shop = await openShop();
  const owner = await shop.newOwner({ plan: "pro" });
  const url = await topOff(owner, "pack_100");
  await shop.happen("pay", url);
  return { shop, owner, url };
}

test.each([
  [["won"], 100],
  [["lost"], 0],
  [["lost", "appeal_under_review"], 0],
  [["lost", "appeal_under_review", "won"], 100],
  [["won", "appeal_needs_response", "lost"], 0],
])("a dispute holds back the credits, and %j leaves %i whatever comes late", async (statuses, credits) => {
  const { shop, owner, url } = await buyPack();
  const id = await shop.play("dispute", url);
  const [opened] = await shop.takeEvents();
  await shop.send(opened);
  expect(await creditsOf(owner)).toBe(0);

  const events = [opened];
  for (const status of statuses) {
    await shop.play("moveDispute", id, status);
    events.unshift(...(await shop.takeEvents()));
    await shop.send(events[0]);
  }
  expect(await creditsOf(owner)).toBe(credits);
  for (const event of events) await shop.send(event);
  expect(await creditsOf(owner)).toBe(credits);
});

test("a prevented dispute costs the credits only if it was resolved by a refund", async () => {
  const { shop, owner, url } = await buyPack();
  await shop.happen("dispute", url, "prevented", "block");
  expect(await creditsOf(owner)).toBe(100);
  await shop.happen("dispute", url, "prevented", "resolution");
  expect(await creditsOf(owner)).toBe(0);
});

test("events about somebody else's customer are taken and ignored", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner({ plan: "pro" });
  const { id: customer } = await shop.sdk.customers.create({});
  const price = (await shop.play("list", "price")).find(({ lookup_key }) => lookup_key === "pack_100");
  const { url } = await shop.sdk.checkout.sessions.create({
    customer,
    mode: "payment",
    managed_payments: { enabled: false },
    line_items: [{ price: price.id, quantity: 1 }],
    metadata: { accountId: owner.accountId, offerId: "pack_100" },
  });
  await shop.happen("pay", url);
  expect(await creditsOf(owner)).toBe(0);
});
