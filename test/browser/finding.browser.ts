import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { BASE_URL, expectAccessible, expectText, newAccount, open, settled } from "./support/console.ts";
import { field, follow, press, suggestionsOf } from "./support/gestures.ts";

const shell = (command: string) => ({ type: "shell", command });
const FORCE_PUSH = shell("git push --force origin main");
const rowsOf = (page: Page) => page.locator("tbody tr");
const expectRows = (page: Page, count: number) => expect.poll(() => rowsOf(page).count()).toBe(count);

test("counts lead to what they count, and the log finds things and keeps its place", async () => {
  const { key, api } = await newAccount();
  const held = await api.authorize({ agentId: "release-bot", action: FORCE_PUSH });
  await api.authorize({ action: shell("rm -rf ~") });
  for (let file = 0; file < 27; file++)
    await api.authorize({ agentId: "reader", action: shell(`cat ${file}.md`) });
  await api.setKillSwitch({ engaged: true, agentId: "release-bot" });

  const page = await open("/console", key);
  await expectText(page.locator(".stats"), "1 denied, 1 held");
  await page.getByRole("link", { name: /^Stopped/ }).click();
  await expectText(page.getByRole("table"), /Deny[\s\S]*Review/);
  await expectRows(page, 2);
  await expectAccessible(page);
  await page.goBack();
  await follow(page.getByRole("region", { name: "Top agents" }), "Unnamed");
  await expectText(page.locator("h1"), "Log");
  await expectRows(page, 1);

  await page.goto("/console/log");
  await expect.poll(() => suggestionsOf(field(page, "Agent"))).toEqual(["reader", "release-bot"]);
  await field(page, "Agent").fill("READ");
  await page.waitForURL(/agentLike/);
  await settled(page);
  await press(page, "Next page");
  await expectRows(page, 2);
  await page.reload();
  await rowsOf(page).getByRole("link").first().click();
  await page.locator("a.back").click();
  await expectText(page.locator(".pager"), "Page 2");
  await expectRows(page, 2);
  expect(await field(page, "Agent").inputValue()).toBe("READ");
  await press(page, "Previous page");
  await expectRows(page, 25);
  await page.goBack();
  await expectRows(page, 2);

  await page.goto("/console/log");
  await field(page, "Search").fill(held.meta.decisionId);
  await expectText(page.getByRole("table"), /^[^@]*Approval requested\s+git push --force origin main/);
  await expectRows(page, 2);
  await api.createIncident({ title: "Leaked token", priority: "P2" });
  await api.createSla({ name: "Few stops", metric: "stop_rate", max: 0.5, windowMinutes: 60 });
  await page.goto("/console/log?kind=change");
  await expectText(page.getByRole("table"), /SLA created[\s\S]*Incident \w+\s+Leaked token/);
  await expectText(page.getByRole("table"), "Kill switch engaged for release-bot");

  await page.goto("/console/kill-switch");
  await press(page, "Stop an agent");
  await expect.poll(() => suggestionsOf(field(page, "Agent"))).toEqual(["reader", "release-bot"]);
});

test("a long session shows its goal, its stopped step and its exact spending", async () => {
  const { key, api } = await newAccount();
  const { sessionId } = await api.startSession({ agentId: "buyer", goal: "Pay Northwind.", maxSpend: 19.99 });
  const pay = (amount: number) => ({ type: "payment", amount, currency: "USD", to: "Northwind" });
  await api.sessionStep({ sessionId, action: pay(19.96) });
  await api.sessionStep({ sessionId, action: pay(0.04) });
  for (let file = 0; file < 26; file++) await api.sessionStep({ sessionId, action: shell(`cat ${file}.md`) });
  await api.createContract({ agentId: "buyer", mode: "monitor", maxSpendPerDay: 0.04 });

  const page = await open(`/console/sessions/${sessionId}`, key);
  await expectText(page.getByRole("region", { name: "What it was asked to do" }), "Pay Northwind.");
  await expectText(page.getByRole("region", { name: "Stopped steps" }), /payment 0\.04[\s\S]*0\.03 is left/);
  await expectText(page.getByRole("region", { name: "Details" }), "19.96 of 19.99");
  await expectAccessible(page);
  await page.goto("/console/contracts");
  await expectText(page.locator("main"), "At most 0.04");
});

test("Connect's requests name the agent and claim its approval, which says when that is too late", async () => {
  const { key, api, keyFor } = await newAccount();
  const agentKey = await keyFor("agent");
  const page = await open("/console/connect", key, { viewport: { width: 1280, height: 800 } });
  await field(page, "Agent's name").fill("Ann's bot");
  const examples = page.locator(".code-example pre");
  await expectText(examples.first(), "Ann");
  const [asking, claiming] = await examples.allInnerTexts();
  const send = async (curl: string) => {
    const [path] = /\/api\/\S+/.exec(curl);
    const [, body] = /-d '([^']+)'/.exec(curl);
    return (
      await fetch(BASE_URL + path, { method: "POST", headers: { "x-api-key": agentKey }, body })
    ).json();
  };
  const { approval } = await send(asking);
  expect((await api.listAgents()).agentIds).toEqual(["Ann's bot"]);
  await press(page, "Python");
  await expectText(examples.first(), "run_query");
  expect(await examples.evaluate((code) => code.scrollWidth - code.clientWidth)).toBe(0);
  await expectAccessible(page);

  await api.resolveApproval({ id: approval.id, approve: true });
  await page.goto(`/console/approvals/${approval.id}`);
  await expectText(page.getByRole("article"), "has not claimed it yet, and can until");
  // The service's clock cannot be moved from here.
  await page.route(`/api/authorize/approval/${approval.id}`, async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, approval: { ...json.approval, claimable: false } } });
  });
  await page.reload();
  await expectText(page.getByRole("article"), /Expired unclaimed[\s\S]*so it cannot run/);
  expect(await send(claiming.replace("APPROVAL_ID", approval.id))).toMatchObject({ allowed: true });
});
