import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { clientOf, expectAccessible, expectText, newAccount, open } from "./support/console.ts";

test("a newcomer signs up, tries an action, and sees the overview once an agent has asked", async () => {
  const page = await open("/");
  await page.getByRole("button", { name: "Create an account" }).click();
  const terms = page.getByRole("link", { name: "terms of service" });
  expect(await terms.getAttribute("href")).toBe("https://gatehouse.test/terms/");
  await page.getByLabel("Email").fill(`${randomUUID()}@gatehouse.test`);
  await page.getByLabel("Password", { exact: true }).fill("short");
  await page.getByLabel("Repeated password").fill("shirt");
  await page.getByLabel("I accept").check();
  await page.getByRole("button", { name: "Create account" }).click();
  await expectText(page.locator(".field-error"), "must match the password");
  await page.getByLabel("Show as I type").check();
  await page.getByRole("button", { name: "Create account" }).click();
  await expectText(page.locator(".field-error"), /^Password .*\d/);
  await page.locator('[name="password"]:focus').fill(randomUUID());
  await page.keyboard.press("Enter");

  const api = clientOf(await page.locator("pre").innerText());
  expect(await page.getByRole("button", { name: "I already have an account" }).count()).toBe(0);
  await page.getByRole("button", { name: "Continue" }).click();
  await expectText(page.locator("h1"), "Connect an agent");
  await expectText(page.locator("main"), "The Free plan has one key");

  const box = page.getByRole("region", { name: "Try an action" });
  await box.getByRole("button", { name: "Any action" }).click();
  await box.getByRole("textbox").fill("{nope");
  await box.getByRole("button", { name: "Judge it" }).click();
  await expectText(box.locator(".field-error"), "cannot be read");
  await box.getByRole("button", { name: "SQL" }).click();
  await box.getByRole("button", { name: "Judge it" }).click();
  await expectText(box.getByRole("status"), /Review[\s\S]*customers/);
  await expectAccessible(page);
  expect((await api.getUsageSummary()).used).toBe(0);

  await api.authorize({ agentId: "first", action: { type: "shell", command: "ls" } });
  await page.clock.setFixedTime(Date.now() + 15_000);
  await expectText(page.locator(".stats"), /Decisions\s+1\b[\s\S]*of 100 included/);
});

test("where the operator has no terms, nobody is asked to accept any", async () => {
  const page = await open("/");
  await page.route("/api/billing/plans", async (route) => {
    const catalog = await (await route.fetch()).json();
    await route.fulfill({ json: { ...catalog, termsUrl: null } });
  });
  await page.getByRole("button", { name: "Create an account" }).click();
  await page.getByLabel("Email").waitFor();
  expect(await page.locator("main").innerText()).not.toContain("terms");
});

test("an owner makes a key that is bound to the agent, and it stays when the first decision arrives", async () => {
  const { key, api } = await newAccount();
  const page = await open("/console", key);
  await page.getByLabel("Agent's name").fill("support-bot");
  await page.keyboard.press("Enter");
  const secret = await page.locator("dialog pre").innerText();
  const agent = clientOf(secret);
  const { meta } = await agent.authorize({ action: { type: "shell", command: "ls" } });
  expect((await api.getLogEntry({ id: meta.decisionId })).entry.agentId).toBe("support-bot");

  await page.clock.setFixedTime(Date.now() + 15_000);
  await expectText(page.locator("h1"), "Overview");
  expect(await page.locator("dialog pre").innerText()).toBe(secret);
});
