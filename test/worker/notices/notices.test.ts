import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import { newReceiver, subscribe } from "../../support/receiver.ts";
import {
  admin,
  advanceClock,
  envWith,
  followAll,
  HARMLESS,
  inTurn,
  newAccount,
  setClock,
  until,
} from "../../support/service.ts";
import { ask, billingOf, decide, openShop } from "../billing/support.ts";
import { KIND, newSubscriber, withQueuesInHand } from "../webhooks/support.ts";

const noticesOf = async (client) => (await client.read("/api/notices")).notices;
const firstNoticeOf = (client) => until("a notice", async () => (await noticesOf(client))[0]);
const saying = (text) => expect.stringContaining(text);

test("a spent quota is a notice from the last decision until the month ends", async () => {
  setClock("2031-03-31T10:00:00Z");
  const owner = await newAccount({ includedDecisions: 2 });
  await decide(owner, 1);
  expect(await owner.read("/api/notices")).toEqual({ ok: true, notices: [], owners: [] });
  await decide(owner, 1);
  expect(await owner.read("/api/notices")).toMatchObject({
    notices: [
      {
        kind: "quota_spent",
        stopsAgents: true,
        until: "2031-04-01T00:00:00.000Z",
        remedy: saying("whoever runs this service"),
      },
    ],
    owners: [{ email: owner.email }],
  });
  expect(await noticesOf(await newAccount())).toEqual([]);
  advanceClock(DAY);
  expect(await noticesOf(owner)).toEqual([]);
});

test("the overage cap is a notice for a viewer too, and credits or a higher cap end it", async () => {
  const owner = await newAccount({ plan: "pro", includedDecisions: 1 });
  const viewer = await owner.newKey("viewer");
  await owner.ok("PATCH", "/api/account", { overageCap: 1 });
  await decide(owner, 2);
  expectError(await ask(owner), 402, "PLAN_LIMIT_EXCEEDED");
  expect(await noticesOf(viewer)).toMatchObject([{ kind: "overage_cap_reached" }]);

  await admin.ok("PATCH", "/api/admin/accounts", { email: owner.email, credits: 1 });
  expect(await noticesOf(viewer)).toEqual([]);
  await decide(owner, 1);
  expect(await noticesOf(viewer)).toHaveLength(1);
  await owner.ok("PATCH", "/api/account", { overageCap: null });
  expect(await noticesOf(viewer)).toEqual([]);
});

// At a twentieth, `authorize` allows 6 for an address, 12 for a key and 3 on the Free plan.
test.each([
  ["6 a minute from one address", "pro", 7, () => "198.18.7.1"],
  ["12 a minute with one key", "pro", 13, (turn) => `198.18.8.${turn}`],
  ["3 a minute on this plan", "free", 4, (turn) => `198.18.9.${turn}`],
])("going over %s is a notice for a minute", async (limit, plan, requests, addressOf) => {
  setClock(Date.now());
  const env = envWith({ SERVICE_RATE_LIMIT_MULTIPLIER: "0.05" });
  const owner = await newAccount({ plan });
  const answers = await inTurn(requests, (turn) => ask(owner.with({ env, address: addressOf(turn) })));
  expectError(answers.at(-1), 429, "RATE_LIMIT_EXCEEDED");

  const { name } = (await owner.read("/api/account")).credential;
  expect(await firstNoticeOf(owner.with({ env, address: addressOf(0) }))).toMatchObject({
    kind: "rate_limited",
    cause: saying(`“${name}” got a 429 for going over ${limit}`),
    until: new Date(Date.now() + MINUTE).toISOString(),
  });
  advanceClock(MINUTE);
  expect(await noticesOf(owner)).toEqual([]);
});

test("a key that only ever meets a full address is named, until it is revoked", async () => {
  const owner = await newAccount({ plan: "pro" });
  const crowded = { env: envWith({ SERVICE_GLOBAL_RATE_LIMIT: "1" }), address: "198.18.10.1" };
  const agent = (await owner.newKey("agent", { name: "Builder" })).with(crowded);
  await owner.with(crowded).get("/api/ping");
  expectError(await agent.post("/api/authorize", { action: HARMLESS }), 429, "RATE_LIMIT_EXCEEDED");
  expect((await firstNoticeOf(owner)).cause).toContain("“Builder”");
  await owner.ok("DELETE", `/api/keys/${agent.keyId}`);
  expect(await noticesOf(owner)).toEqual([]);
});

test("a failed payment is a notice until it is made, and so is the sending that stops with the plan", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  const subscription = await shop.subscribe(owner, { plan: "pro" });
  await subscribe(owner, [KIND]);
  await shop.happen("failPayment", subscription);
  expect(await noticesOf(owner)).toMatchObject([
    { kind: "payment_failed", cause: saying("“Pro plan” holds") },
  ]);
  await shop.happen("setStatus", subscription, "unpaid");
  expect(await noticesOf(owner)).toMatchObject([
    { kind: "payment_failed", cause: saying("suspended") },
    { kind: "sending_stopped", remedy: "Move to a higher plan" },
  ]);
  await shop.happen("setStatus", subscription, "active");
  expect(await noticesOf(owner)).toEqual([]);
});

test("a subscription that Stripe gives up on is a notice until it is bought again, or for 30 days", async () => {
  const shop = await openShop();
  const owner = await shop.newOwner();
  await shop.happen("setStatus", await shop.subscribe(owner, { plan: "pro" }), "canceled");
  expect(await noticesOf(owner)).toEqual([]);

  const plan = await shop.subscribe(owner, { plan: "pro" });
  await shop.happen("giveUp", await shop.subscribe(owner, { addOn: "org_kill_switch" }));
  await shop.happen("failPayment", plan);
  await shop.happen("giveUp", plan);
  expect(await noticesOf(owner)).toMatchObject([
    { title: "A subscription has ended unpaid", cause: saying("kill switch") },
    { kind: "payment_failed", cause: saying("“Pro plan”"), remedy: "Subscribe again" },
  ]);
  await shop.subscribe(owner, { plan: "developer" });
  expect(await noticesOf(owner)).toMatchObject([{ cause: saying("kill switch") }]);
  advanceClock(31 * DAY);
  expect(await noticesOf(owner)).toEqual([]);
});

test.each(["paid", "void"])("a failed overage invoice is a notice until it is %s", async (payment) => {
  setClock("2031-03-31T12:00Z");
  const shop = await openShop();
  const owner = await shop.newOwner({ includedDecisions: 0 });
  await shop.subscribe(owner, { plan: "developer" });
  await decide(owner, 3);
  setClock("2031-04-01T02:00Z");
  await shop.settle();
  await shop.play("collect", { declined: true });
  const [failure] = await shop.takeEvents();
  await shop.send(failure);
  expect(await noticesOf(owner)).toMatchObject([
    { kind: "payment_failed", cause: saying("the overage of March 2031") },
  ]);

  const [{ invoiceId }] = (await billingOf(owner)).overage;
  await (payment === "paid" ? shop.happen("collect") : shop.happen("voidInvoice", invoiceId));
  await shop.send(failure);
  expect(await noticesOf(owner)).toEqual([]);
  expect((await billingOf(owner)).overage).toMatchObject([{ payment }]);
});

test("a failing webhook is a notice until it is paused or a delivery gets through", async () => {
  const { owner, fanOut, event, drain } = withQueuesInHand(await newSubscriber());
  const [first, second] = await inTurn(2, () => subscribe(owner, [KIND], 500));
  await subscribe(owner, [KIND], 200);
  await fanOut(event());
  await drain();
  expect(await noticesOf(owner)).toMatchObject([{ title: "2 webhooks are failing" }]);

  await owner.ok("PATCH", second.path, { active: false });
  const notices = await noticesOf(owner);
  expect(notices).toMatchObject([
    { kind: "receiver_failing", cause: saying("answered 500"), consolePath: `/console/webhooks/${first.id}` },
  ]);
  expect(JSON.stringify(notices)).not.toContain(new URL(first.url).pathname);

  await first.answerWith(200);
  await owner.ok("POST", `${first.path}/replay`, {});
  await drain();
  expect(await noticesOf(owner)).toEqual([]);
});

test("a failing collector is a notice until it is disconnected", async () => {
  const owner = await newSubscriber();
  await owner.ok("POST", "/api/v2/integrations/otlp", { url: (await newReceiver(401)).url });
  await followAll(owner);
  expect(await firstNoticeOf(owner)).toMatchObject({ kind: "collector_failing", cause: saying("401") });
  await owner.ok("DELETE", "/api/v2/integrations/otlp");
  expect(await noticesOf(owner)).toEqual([]);
});

test("the kill switch names what it stops", async () => {
  const owner = await newAccount({ plan: "business" });
  const set = (body) => owner.ok("PUT", "/api/v2/kill-switch", body);
  await set({ engaged: true, agentId: "builder" });
  expect(await noticesOf(owner)).toMatchObject([{ kind: "kill_switch", cause: saying("“builder”") }]);
  await set({ engaged: true });
  expect(await noticesOf(owner)).toMatchObject([{ cause: saying("this account") }]);
  await set({ engaged: false });
  await set({ engaged: false, agentId: "builder" });
  expect(await noticesOf(owner)).toEqual([]);
});
