import { expect, test } from "vitest";
import { expectError } from "../../support/client.ts";
import {
  admin,
  anonymous,
  envWith,
  followAll,
  inParallel,
  newAccount,
  setClock,
} from "../../support/service.ts";
import { billingOf, checkout, openShop, topOff } from "./support.ts";

test("a checkout is bound to the key's account, and returns to the console", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  const { sessionId } = await checkout(owner, { plan: " Startup ", interval: "year" });
  const [customer] = await shop.play("list", "customer");
  expect(customer.email).toBe(owner.email);
  expect(await shop.play("list", "checkout.session")).toMatchObject([
    {
      id: sessionId,
      mode: "subscription",
      customer: customer.id,
      client_reference_id: owner.accountId,
      amount_total: 799_000,
      success_url: "https://gatehouse.test/console/billing?checkout=success",
    },
  ]);
});

test.each([
  [{ plan: "free" }, "/api/billing/portal"],
  [{ plan: "enterprise" }, "contract"],
  [{ plan: "gold" }, "must be one of"],
  [{}, "plan is required"],
  [{ plan: "pro", interval: "week" }, "interval"],
  [{ plan: "pro", addOn: "org_kill_switch" }, "of its own"],
  [{ addOn: "org_kill_switch", interval: "year" }, "must be month"],
  [{ addOn: "evidence_pack" }, "must be one of"],
])("%j is not sold, and the error says why", async (order, advice) => {
  const answer = await (await newAccount()).post("/api/billing/checkout", order);
  expectError(answer, 400, "VALIDATION_ERROR");
  expect(answer.body.message).toContain(advice);
});

test("what a contract or a plan already covers is not sold", async () => {
  const enterprise = await newAccount({ plan: "enterprise" });
  const business = await newAccount({ plan: "business" });
  expectError(await enterprise.post("/api/billing/checkout", { plan: "pro" }), 409, "CONFLICT");
  expectError(await business.post("/api/billing/checkout", { addOn: "org_kill_switch" }), 409, "CONFLICT");
  expectError(
    await business.post("/api/redteam/checkout", { assessmentType: "continuous" }),
    409,
    "CONFLICT",
  );
});

test("credits are not sold to an account without a limit, nor an add-on to one that was granted it", async () => {
  const shop = await openShop();
  for (const terms of [{ plan: "enterprise" }, { plan: "pro", includedDecisions: -1 }]) {
    const unlimited = await shop.newOwner(terms);
    expectError(await unlimited.post("/api/credits/topoff", { packId: "pack_100" }), 409, "CONFLICT");
  }
  const granted = await shop.newOwner({ plan: "pro", addOns: ["org_kill_switch"] });
  expectError(await granted.post("/api/billing/checkout", { addOn: "org_kill_switch" }), 409, "CONFLICT");
  expect(await shop.play("list", "checkout.session")).toEqual([]);

  await topOff(await shop.newOwner({ plan: "enterprise", includedDecisions: 50_000 }), "pack_100");
});

test.each(["bought", "granted"])(
  "an add-on stops renewing once a plan that includes it is %s",
  async (way) => {
    const shop = await openShop();
    const owner = await shop.newOwner();
    await shop.subscribe(owner, { plan: "pro", interval: "year" });
    await shop.subscribe(owner, { addOn: "org_kill_switch" });
    expect((await checkout(owner, { addOn: "org_kill_switch" })).portal).toBe(true);
    expect((await billingOf(owner)).subscriptions).toMatchObject([
      { addOn: "org_kill_switch", amountCents: 29_900, interval: "month", endsAt: null },
      { plan: "pro", amountCents: 799_000, interval: "year", endsAt: null },
    ]);

    if (way === "bought") await shop.changePlan(owner, "business");
    else {
      await admin.ok("PATCH", "/api/admin/accounts", { email: owner.email, plan: "business" });
      await followAll(owner);
      await shop.settle();
    }
    for (const event of await shop.takeEvents()) await shop.send(event);
    const [addOn, plan] = (await billingOf(owner)).subscriptions;
    expect([addOn.endsAt, plan.endsAt]).toEqual([addOn.periodEndsAt, null]);
    expect(await shop.takeEvents()).toEqual([]);
  },
);

test("a plan stops renewing once the operator grants Enterprise, which outlasts it", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  const id = await shop.subscribe(owner, { plan: "pro" });
  await admin.ok("PATCH", "/api/admin/accounts", { email: owner.email, plan: "enterprise" });
  await followAll(owner);
  await shop.settle();
  for (const event of await shop.takeEvents()) await shop.send(event);
  const [{ endsAt, periodEndsAt }] = (await billingOf(owner)).subscriptions;
  expect(endsAt).toBe(periodEndsAt);

  await shop.happen("setStatus", id, "canceled");
  expect(await billingOf(owner)).toMatchObject({ plan: "enterprise", subscriptions: [] });
});

test("a missing yearly price is a 409, and another missing price the operator's to mend", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  for (const { id, lookup_key } of await shop.play("list", "price")) {
    if (lookup_key.startsWith("pro_")) await shop.play("edit", id, { active: false });
  }
  expectError(
    await owner.post("/api/billing/checkout", { plan: "pro", interval: "year" }),
    409,
    "annual_unavailable",
  );
  expectError(await owner.post("/api/billing/checkout", { plan: "pro" }), 501, "NOT_CONFIGURED");
});

test("nothing is sold while a payment could not be heard of", async () => {
  const owner = (await newAccount()).with({ env: envWith({ SERVICE_STRIPE_KEY: "sk_test_1" }) });
  const { body } = await owner.post("/api/billing/checkout", { plan: "pro" });
  expect(body).toMatchObject({ error: "NOT_CONFIGURED", setting: "SERVICE_STRIPE_WEBHOOK_SECRET" });
  expect(await billingOf(owner)).toMatchObject({ configured: false, hasPortal: false });
});

test("of many links to a plan one can be paid, and other links stay open", async () => {
  setClock("2031-03-10");
  const shop = await openShop();
  const owner = await shop.newOwner({ plan: "developer" });
  await inParallel(4, (index) => checkout(owner, { plan: index % 2 ? "pro" : "business" }));
  await topOff(owner, "pack_100");
  await checkout(owner, { addOn: "org_kill_switch" });
  await checkout(owner, { plan: "pro", interval: "year" });

  const open = (await shop.play("list", "checkout.session")).filter(({ status }) => status === "open");
  expect(open.map(({ metadata }) => metadata.offerId)).toEqual([
    "pro_year",
    "org_kill_switch_month",
    "pack_100",
  ]);
  expect(await shop.play("list", "customer")).toHaveLength(1);
});

test("a subscriber is sent to the portal, even before the payment's events have come", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  expectError(await owner.post("/api/billing/portal"), 409, "CONFLICT");
  await shop.play("pay", (await checkout(owner, { plan: "pro" })).url);

  expect((await checkout(owner, { plan: "business" })).portal).toBe(true);
  expect((await checkout(owner, { plan: "pro" })).portal).toBe(true);
  await owner.ok("POST", "/api/billing/portal");
  const flows = (await shop.play("list", "billing_portal.session")).map(({ flow_data }) => flow_data?.type);
  expect(flows).toEqual([undefined, undefined, "subscription_update_confirm"]);
});

test("an add-on has a subscription of its own, and an assessment is recorded", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  await shop.subscribe(owner, { plan: "pro" });
  const killSwitch = await shop.subscribe(owner, { addOn: "org_kill_switch" });
  for (const assessmentType of ["continuous", "one_time"]) {
    await shop.happen("pay", (await owner.ok("POST", "/api/redteam/checkout", { assessmentType })).url);
  }
  const { account } = await owner.read("/api/account");
  expect(account.entitlements).toEqual(expect.arrayContaining(["accountKillSwitch", "scheduledScans"]));

  await shop.happen("setStatus", killSwitch, "canceled");
  expect(await billingOf(owner)).toMatchObject({
    plan: "pro",
    addOns: ["continuous_monitoring"],
    purchases: [{ offerId: "red_team_assessment", amountCents: 1_500_000, credits: 0 }],
  });
});

test.each(["down", "cut"])(
  "while the line to Stripe is %s the caller gets a 502, and nothing changes",
  async (kind) => {
    const shop = await openShop();
    const owner = await shop.newOwner({ plan: "developer" });
    const before = await billingOf(owner);
    await shop.play("setFaults", [{ kind }]);
    const answers = await Promise.all([
      owner.post("/api/billing/checkout", { plan: "pro" }),
      owner.post("/api/credits/topoff", { packId: "pack_100" }),
      owner.post("/api/redteam/checkout", { assessmentType: "one_time" }),
    ]);
    for (const answer of answers) expectError(answer, 502, "UPSTREAM_ERROR");
    expect(await billingOf(owner)).toEqual(before);
  },
);

test("every request that the catalog offers gives a checkout at the listed price", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner({ plan: "developer" });
  const { plans, addOns, creditPacks, professionalServices } = await anonymous.read("/api/billing/plans");
  const sold = [...plans, ...addOns, ...creditPacks, ...professionalServices].filter(
    (entry) => entry.apiCheckout,
  );
  expect(sold).toHaveLength(11);
  for (const { apiCheckout, price, monthlyPrice } of sold) {
    await owner.ok(apiCheckout.method, apiCheckout.path, apiCheckout.body);
    const [session] = await shop.play("list", "checkout.session");
    expect(session.amount_total).toBe((price ?? monthlyPrice) * 100);
  }
});

test("the catalog names the operator's terms, if there are any", async () => {
  const termsUrl = "https://example.com/terms/";
  const visitor = anonymous.with({ env: envWith({ SERVICE_TERMS_URL: termsUrl }) });
  expect(await visitor.read("/api/billing/plans")).toMatchObject({ termsUrl });
  expect(await anonymous.read("/api/billing/plans")).toMatchObject({ termsUrl: null });
});

test("the catalog's documents are served", async () => {
  const { publicDocsUrl, agentGuide } = await anonymous.read("/api/billing/plans");
  for (const url of [publicDocsUrl, agentGuide]) {
    expect((await anonymous.get(new URL(url).pathname)).status, url).toBe(200);
  }
});

test("the legacy subscription keeps its schedule, and others are told of the replacement", async () => {
  const path = "/api/redteam/subscription";
  const newcomer = await newAccount({ plan: "business" });
  const refusal = await newcomer.post(path, { intervalHours: "a 403 comes before a 400" });
  expectError(refusal, 403, "FORBIDDEN");
  expect(refusal.body.message).toContain("/api/v2/monitor/drift");
  expect((await newcomer.read(path)).entitled).toBe(false);

  const holder = await newAccount({ addOns: ["legacy_redteam"] });
  const { schedule } = await holder.ok("POST", path, { intervalHours: 168 });
  expect(await holder.read(path)).toMatchObject({
    entitled: true,
    schedules: [{ intervalHours: 168, status: "active" }],
  });
  await holder.ok("DELETE", `/api/v2/monitor/drift/${schedule.id}`);
});
