import { expect, test } from "vitest";
import {
  BASE_URL,
  expectAccessible,
  expectText,
  newAccount,
  open,
  PHONE,
  settled,
} from "./support/console.ts";
import { follow, press, submit } from "./support/gestures.ts";
import { deliverStripeEvents, newReceiver, playAtStripe, shop } from "./support/stand-ins.ts";
import { TIGHT_LIMITS_HEADER } from "./support/tight-limits.ts";

const LAPTOP = { viewport: { width: 1280, height: 800 } };
const LS = { agentId: "builder", action: { type: "shell", command: "ls" } };

test("while agents are refused every view says so, a viewer is told whom to ask, and it goes with its cause", async () => {
  const { api, key, email, keyFor } = await newAccount("pro", { includedDecisions: 1 });
  await api.updateAccount({ overageCap: 0 });
  await api.authorize(LS);
  await expect(api.authorize(LS)).rejects.toMatchObject({ status: 402 });

  const viewer = await open("/console/log", await keyFor("viewer"), PHONE);
  const told = viewer.getByRole("region", { name: "Notices" });
  await expectText(told, /Agents are being refused.* cap .*until \w+ \d+, \d{4}.*\d\d:\d\d/);
  await expectText(told, `ask ${email}`);
  await expectAccessible(viewer);

  const page = await open("/console", key, LAPTOP);
  await expectText(page.locator(".stats"), /More are being refused.*Nothing is left/s);
  await expectAccessible(page);
  const nav = page.getByRole("navigation", { name: "Console" });
  expect(await nav.evaluate((element) => element.scrollHeight - element.clientHeight)).toBe(0);

  await follow(page, "Raise or remove the cap");
  await expectText(page.locator("main"), /resets on \w+ \d+, \d{4}.*\d\d:\d\d/);
  await expectText(
    page.getByRole("region", { name: "Credits" }),
    "$29, which is $14 more than overage would cost",
  );
  await press(page, "Cap overage");
  await submit(page, "Save", { "Decisions a month": "" });
  expect(await page.locator(".notices > *").count()).toBe(0);
  await viewer.clock.setFixedTime(Date.now() + 30_000);
  await expect.poll(() => viewer.locator(".notices > *").count()).toBe(0);
});

test.skipIf(!shop)("a spent quota and a rate limit each say why, until when, and the way out", async () => {
  const { api, key } = await newAccount("free", { includedDecisions: 1 });
  await api.authorize(LS);
  const headers = { "x-api-key": key, [TIGHT_LIMITS_HEADER]: "true" };
  const ask = () => fetch(`${BASE_URL}/api/authorize`, { method: "POST", headers, body: JSON.stringify(LS) });
  await expect.poll(async () => (await ask()).status).toBe(429);

  const page = await open("/console", key, LAPTOP);
  const told = page.getByRole("region", { name: "Notices" });
  await expectText(
    told,
    /Free plan's decisions for this month \(1\) are used.*until \w+ \d+, \d{4}.*Move to a/,
  );
  await expectText(told, /hitting a rate limit.*got a 429 for going over \d+ a minute.*until \w+ \d+, \d{4}/);
  await expectText(page.locator(".stats"), "More are being refused");
  await follow(told.locator("p").first(), "Move to a higher plan");
  await page.getByRole("button", { name: "Choose Pro" }).waitFor();
});

test.skipIf(!shop)("a failed payment and a failing webhook are told until they are mended", async () => {
  const { api, key } = await newAccount("free");
  const { subscription } = await playAtStripe("pay", (await api.createCheckout({ plan: "pro" })).url);
  await playAtStripe("failPayment", subscription);
  await deliverStripeEvents();
  const receiver = newReceiver();
  await receiver.willAnswer(500);
  await api.createWebhook({ url: receiver.url, events: ["incident.created"] });
  await api.createIncident({ title: "Drill" });
  await expect.poll(async () => (await api.getNotices()).notices.length).toBe(2);

  const page = await open("/console", key, LAPTOP);
  const told = page.getByRole("region", { name: "Notices" });
  await expectText(told, /A payment has failed.*“Pro plan” holds.*webhook at localhost.* is failing.*500/s);
  await follow(told, /^Mend it/);
  await expectText(page.locator("main"), /Status\s+Failing/);
  await press(page, "Pause");
  await expectText(told, /^A payment has failed[^\n]*$/);

  await playAtStripe("giveUp", subscription);
  await deliverStripeEvents();
  await page.reload();
  await expectText(told, /A subscription has ended unpaid.*“Pro plan”/);
  await follow(told, "Subscribe again");
  await page.getByRole("button", { name: "Choose Pro" }).waitFor();
});

test("on a phone a table hides no column, and an account without a limit is offered no credits", async () => {
  const { api, key } = await newAccount();
  await api.createKey({
    name: "Builder",
    role: "agent",
    agentId: "builder",
    expiresAt: "2099-03-04T12:00:00Z",
  });
  const page = await open("/console/keys", key, PHONE);
  await expectText(page.locator("tbody"), /builder[\s\S]*Mar \d, 2099/);
  await expectAccessible(page);
  expect(await page.locator(".table").evaluate((table) => table.scrollWidth - table.clientWidth)).toBe(0);

  await page.goto("/console/billing");
  await settled(page);
  await expectText(page.getByRole("region", { name: "Credits" }), /you need no credits\.$/);
});
