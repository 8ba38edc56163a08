import { expect, test } from "vitest";
import { expectError } from "../../support/client.ts";
import { admin, anonymous, PASSWORD, setClock } from "../../support/service.ts";
import { ask, billingOf, checkout, creditsOf, decide, openShop, planOf, topOff } from "./support.ts";

test("a customer signs up, hits 402, subscribes, tops off, runs over, upgrades, fails to pay and cancels", async () => {
  setClock("2031-03-10");
  const shop = await openShop();
  const email = `${crypto.randomUUID()}@example.com`;
  const { apiKey } = await anonymous.ok("POST", "/api/auth/signup", {
    email,
    password: PASSWORD,
    tosAccepted: true,
  });
  const owner = anonymous.with({ key: apiKey, env: shop.env });
  await admin.ok("PATCH", "/api/admin/accounts", { email, includedDecisions: 2 });
  await decide(owner, 2);
  expectError(await ask(owner), 402, "PLAN_LIMIT_EXCEEDED");

  const { url } = await checkout(owner, { plan: "developer", interval: "month" });
  expectError(await ask(owner), 402, "PLAN_LIMIT_EXCEEDED");
  const { subscription, amount_total } = await shop.happen("pay", url);
  expect([amount_total, await planOf(owner)]).toEqual([29_900, "developer"]);

  const pack = await topOff(owner, "pack_100");
  expect(await creditsOf(owner)).toBe(0);
  await shop.happen("pay", pack);
  await decide(owner, 103);
  expect((await billingOf(owner)).usage).toMatchObject({ used: 105, credits: 0, overage: 3 });

  const upgrade = await checkout(owner, { plan: "pro", interval: "year" });
  expect(upgrade).toEqual({ ok: true, url: expect.any(String), portal: true });
  await shop.happen("confirmChange", upgrade.url);
  await decide(owner, 2);
  const viewer = await owner.newKey("viewer");
  await owner.ok("POST", "/api/v2/webhooks", { url: "https://localhost:1/events", events: ["scan.failed"] });

  await shop.happen("failPayment", subscription);
  expect(await billingOf(owner)).toMatchObject({
    plan: "pro",
    subscriptions: [{ plan: "pro", interval: "year", status: "past_due", inForce: true }],
  });
  await shop.happen("setStatus", subscription, "unpaid");
  expectError(await ask(owner), 402, "PLAN_LIMIT_EXCEEDED");
  await shop.happen("setStatus", subscription, "active");
  expect(await planOf(owner)).toBe("pro");

  await shop.happen("setStatus", subscription, "canceled");
  expect(await billingOf(viewer)).toMatchObject({
    plan: "free",
    subscriptions: [],
    retentionGrace: { retentionDays: 90, until: "2031-04-09T00:00:00.000Z" },
  });
  expect((await owner.read("/api/v2/webhooks")).webhooks).toHaveLength(1);

  setClock("2031-04-09");
  await shop.settle();
  const [invoice, ...others] = await shop.play("list", "invoice");
  expect([invoice.total, invoice.auto_advance, others]).toEqual([3 * 25 + 2 * 15, true, []]);
  expect(await billingOf(owner)).toMatchObject({
    retentionGrace: null,
    overage: [
      { month: "2031-03", decisions: 3, amountCents: 75, invoiceId: invoice.id },
      { month: "2031-03", decisions: 2, amountCents: 30, invoiceId: invoice.id },
    ],
  });
});
