import { expect, test } from "vitest";
import { customers, overageCharges } from "../../../src/db/schema/billing.ts";
import { purgeAccount } from "../../../src/features/accounts/purge.ts";
import { DAY, HOUR } from "../../../src/platform/clock.ts";
import { advanceClock, inParallel, services, setClock } from "../../support/service.ts";
import { billingOf, checkout, decide, openShop, topOff } from "./support.ts";

const OWED = 3 * 25 + 2 * 15;

/** A subscriber who has run over at two prices in March. */
async function runOver() {
  setClock("2031-03-31T12:00Z");
  const shop = await openShop();
  const owner = await shop.newOwner({ includedDecisions: 0 });
  const subscription = await shop.subscribe(owner, { plan: "developer" });
  await decide(owner, 3);
  await shop.changePlan(owner, "pro");
  await decide(owner, 2);
  const totals = async () => (await shop.play("list", "invoice")).map(({ total }) => total);
  return { shop, owner, subscription, totals };
}

test("a month is invoiced once it is over, to the subscription's card, however often the job runs", async () => {
  const { shop, owner, totals } = await runOver();
  setClock("2031-04-01T00:30Z");
  await decide(owner, 1);
  await shop.settle();
  expect(await totals()).toEqual([]);

  advanceClock(HOUR);
  await inParallel(3, shop.settle);
  const [{ default_payment_method }] = await shop.play("list", "subscription");
  expect(await shop.play("list", "invoice")).toMatchObject([{ total: OWED, default_payment_method }]);

  await shop.play("forgetIdempotencyKeys");
  setClock("2031-05-02");
  await shop.settle();
  expect(await totals()).toEqual([15, OWED]);
});

const STEPS = ["GET /v1/invoiceitems", "POST /v1/invoiceitems", "POST /v1/invoices"];

test.each(STEPS.flatMap((operation) => ["down", "lost"].map((kind) => [operation, kind])))(
  "a job that dies where %s is %s bills once, even when Stripe has forgotten its keys",
  async (operation, kind) => {
    const { shop, owner, totals } = await runOver();
    setClock("2031-04-02");
    await shop.play("setFaults", [{ operation, kind }]);
    await expect(shop.settle()).rejects.toThrow("Stripe cannot be reached");

    await shop.play("setFaults", []);
    await shop.play("forgetIdempotencyKeys");
    advanceClock(2 * DAY);
    await shop.settle();
    expect(await totals()).toEqual([OWED]);
    const [{ id }] = await shop.play("list", "invoice");
    expect((await billingOf(owner)).overage.map(({ invoiceId }) => invoiceId)).toEqual([id, id]);
  },
);

test("items that a renewal has taken meanwhile get no second invoice", async () => {
  const { shop, subscription, totals } = await runOver();
  setClock("2031-04-02");
  await shop.play("setFaults", [{ operation: "POST /v1/invoices", kind: "down" }]);
  await expect(shop.settle()).rejects.toThrow();
  await shop.play("setFaults", []);
  await shop.happen("renew", subscription);
  advanceClock(HOUR);
  await shop.settle();
  expect(await totals()).toEqual([OWED]);
});

test("a card that has been removed does not stop the invoice", async () => {
  const { shop, totals } = await runOver();
  await shop.play("remove", (await shop.play("list", "payment_method"))[0].id);
  setClock("2031-04-02");
  await shop.settle();
  expect(await totals()).toEqual([OWED]);
});

test("overage too small to charge is collected once, with the next invoice", async () => {
  setClock("2031-03-10");
  const shop = await openShop();
  const owner = await shop.newOwner({ includedDecisions: 0 });
  await shop.subscribe(owner, { plan: "pro" });
  const collected = [];
  for (const nextMonth of ["2031-04-02", "2031-05-02"]) {
    await decide(owner, 2);
    setClock(nextMonth);
    await shop.settle();
    collected.push(await shop.happen("collect"));
  }
  expect(collected).toEqual([0, 4 * 15]);
});

test.each([
  ["a draft", false],
  ["declined once", true],
])("a cancellation does not stop the collection of an overage invoice that is %s", async (_, isOpen) => {
  const { shop, subscription } = await runOver();
  setClock("2031-04-02");
  await shop.settle();
  if (isOpen) await shop.happen("collect", { declined: true });
  await shop.happen("renew", subscription);
  await shop.happen("setStatus", subscription, "canceled");
  const [renewal] = await shop.play("list", "invoice");
  expect(renewal.auto_advance).toBe(false);
  expect(await shop.happen("collect")).toBe(OWED);
});

test("deleting the account does not stop the collection of its last invoice", async () => {
  const { shop, owner } = await runOver();
  setClock("2031-04-02");
  await shop.settle();
  await owner.ok("DELETE", "/api/account");
  await purgeAccount(services(shop.env), owner.accountId);
  for (const event of await shop.takeEvents()) await shop.send(event);
  expect(await shop.happen("collect")).toBe(OWED);
});

test("months before the account was a customer are not invoiced", async () => {
  setClock("2031-02-10");
  const shop = await openShop();
  const owner = await shop.newOwner({ plan: "enterprise", includedDecisions: 0 });
  await decide(owner, 2);
  setClock("2031-03-10");
  await topOff(owner, "pack_100");
  await decide(owner, 1);
  setClock("2031-04-10");
  await shop.settle();
  expect(await shop.play("list", "invoice")).toMatchObject([{ total: 5 }]);
});

test("an account is erased while Stripe is down, and is then cancelled and billed to its last day", async () => {
  const { shop, owner, totals } = await runOver();
  const { url } = await checkout(owner, { addOn: "org_kill_switch" });
  await shop.play("setFaults", [{ kind: "down" }]);
  await owner.ok("DELETE", "/api/account");
  await purgeAccount(services(shop.env), owner.accountId);
  expect(await shop.env.ACCOUNT.getByName(owner.accountId).overage()).toEqual([]);

  await shop.play("setFaults", []);
  advanceClock(HOUR);
  await shop.settle();
  expect(await totals()).toEqual([OWED]);
  const [{ status, customer }] = await shop.play("list", "subscription");
  expect(status).toBe("canceled");
  await expect(shop.play("pay", url)).rejects.toThrow("expired");
  for (const event of await shop.takeEvents()) await shop.send(event);

  const { db } = services();
  const left = [await db.select().from(customers), await db.select().from(overageCharges)];
  expect(JSON.stringify(left)).not.toContain(customer);
});
