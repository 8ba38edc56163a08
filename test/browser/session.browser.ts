import { expect, test } from "vitest";
import { expectAccessible, expectText, newAccount, open } from "./support/console.ts";

test("a link leads through the login to where it pointed, and logging out ends the login", async () => {
  const { email, password } = await newAccount();
  const page = await open("/console/incidents");
  await expectAccessible(page);

  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password", { exact: true }).fill("not the password");
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("alert"), /password/);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.keyboard.press("Enter");
  await expectText(page.locator(".sidebar [aria-current]"), "Inbox");
  await expectText(page.locator(".tabs [aria-current]"), "Incidents");
  await expectAccessible(page);

  await page.goto("/console/log?q=customer-42");
  const keptInTab = () => page.evaluate("Object.values(sessionStorage).join()");
  await expect.poll(keptInTab).toContain("customer-42");

  const token = await page.evaluate("localStorage.getItem('gatehouse.credential')");
  await page.getByRole("button", { name: "Log out" }).click();
  await expectText(page.locator("h1"), "Log in");
  expect(await keptInTab()).toBe("");
  const afterwards = await page.request.get("/api/account", { headers: { "x-api-key": token } });
  expect(afterwards.status()).toBe(401);
});

test("an agent's key is turned away, and a revoked key ends the session", async () => {
  const { api, keyFor } = await newAccount();
  const viewer = await api.createKey({ name: "Auditor", role: "viewer" });
  const page = await open("/");
  await page.getByRole("button", { name: "API key" }).click();
  await page.getByLabel("Key", { exact: true }).fill(await keyFor("agent"));
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("alert"), "This key is for an agent");

  await page.getByLabel("Key", { exact: true }).fill(` ${viewer.apiKey} `);
  await page.keyboard.press("Enter");
  await expectText(page.locator(".identity"), "Viewer · Enterprise");
  expect(await page.evaluate("localStorage.length")).toBe(0);

  await api.revokeKey({ id: viewer.key.id });
  await page.reload();
  await expectText(page.locator("main"), "Your session has ended");
});
