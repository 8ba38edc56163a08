import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BASE_URL, expectText, newAccount, open, settled } from "./support/console.ts";

const FIRST_LOAD_LIMIT = 150_000;

async function accountInUse() {
  const account = await newAccount();
  await account.api.authorize({ action: { type: "sql", query: "DELETE FROM orders" } });
  return account;
}

test("the first load, up to the overview with its chart, is within 150 KB and all from the service", async () => {
  const page = await open("/api/ping", (await accountInUse()).key);
  const responses = [];
  page.on("response", (response) => responses.push(response));
  await page.goto("/console");
  await page.locator("canvas").waitFor();
  await page.evaluate("document.fonts.ready");

  expect(responses.filter((response) => !response.url().startsWith(BASE_URL))).toEqual([]);
  const files = responses.filter((response) => response.url().startsWith(`${BASE_URL}/console`));
  const sizes = await Promise.all(files.map(async (file) => gzipSync(await file.body()).length));
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`The first load is ${total} bytes with gzip, in ${files.length} files.`);
  expect(files.some((file) => file.url().endsWith(".woff2"))).toBe(true);
  expect(total).toBeLessThanOrEqual(FIRST_LOAD_LIMIT);
});

test("the approvals page, the busiest view, polls within its budget, and not at all in a hidden tab", async () => {
  const page = await open("/api/ping", (await accountInUse()).key);
  await page.clock.install();
  await page.goto("/console/approvals");
  await expectText(page.getByRole("article"), "DELETE FROM orders");

  let [sent, answered] = [0, 0];
  page.on("request", () => sent++);
  page.on("requestfinished", () => answered++);
  const requestsInAMinute = async () => {
    const before = sent;
    for (let second = 0; second < 60; second += 2) {
      await page.clock.runFor(2000);
      await expect.poll(() => answered, { interval: 10 }).toBe(sent);
    }
    return sent - before;
  };
  const whileShown = await requestsInAMinute();
  console.log(`The approvals page sent ${whileShown} requests in a minute.`);
  expect(whileShown).toBeGreaterThan(5);
  expect(whileShown).toBeLessThanOrEqual(30);

  await page.evaluate("Object.defineProperty(document, 'hidden', { value: true })");
  expect(await requestsInAMinute()).toBe(0);
});

test("a view says when the service is away, keeps what it had, and recovers", async () => {
  const page = await open("/console/incidents", (await accountInUse()).key);
  await expectText(page.locator("main"), "No incidents");
  await page.route("/api/logs?*", (route) => route.abort());
  await page.getByRole("link", { name: "Log", exact: true }).click();
  await expectText(page.getByRole("alert"), "cannot be reached");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expectText(page.getByRole("table"), "DELETE FROM orders");

  await page.route("/api/logs?*", (route) => route.abort());
  await page.clock.setFixedTime(Date.now() + 15_000);
  await expectText(page.locator("main"), /This may be out of date[\s\S]*DELETE FROM orders/);
});

test("an address that leads nowhere says so, also when it is malformed", async () => {
  const page = await open("/api/ping", (await newAccount()).key);
  for (const path of ["nowhere/at/all", "decisions/unknown", "approvals/unknown", "incidents/%E0%A4%A"]) {
    await page.goto(`/console/${path}`);
    await settled(page);
    await expectText(page.locator("main"), "Not found");
  }
});
