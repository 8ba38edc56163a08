import { expect, test } from "vitest";
import { expectAccessible, expectText, newAccount, open, PHONE, settled } from "./support/console.ts";
import { follow, press, submit } from "./support/gestures.ts";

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
