import { randomUUID } from "node:crypto";
import axe from "axe-core";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { expect, inject, onTestFinished } from "vitest";
import { createClient } from "../../../src/client/index.ts";

const { url, adminToken, browserEndpoint } = inject("browserTests");
const browser = await chromium.connect(browserEndpoint);

export const BASE_URL = url;
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const clientOf = (apiKey: string) => createClient({ baseUrl: url, apiKey });

export async function newAccount(plan = "enterprise", terms = {}) {
  const login = { email: `${randomUUID()}@gatehouse.test`, password: randomUUID() };
  const admin = clientOf(adminToken);
  const { apiKey: key } = await admin.signup({ ...login, tosAccepted: true });
  await admin.adminUpdateAccount({ email: login.email, plan, ...terms });
  const api = clientOf(key);
  const keyFor = async (role: string) => (await api.createKey({ name: `A ${role}`, role })).apiKey;
  return { ...login, key, api, keyFor };
}

/** Opens a path in a new profile. An uncaught error or a breach of the content policy fails the test. */
export async function open(path: string, key?: string, options: BrowserContextOptions = {}) {
  const localStorage = key ? [{ name: "gatehouse.credential", value: key }] : [];
  const context = await browser.newContext({
    baseURL: url,
    viewport: { width: 1360, height: 900 },
    storageState: { cookies: [], origins: [{ origin: url, localStorage }] },
    ...options,
  });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(path);
  return page;
}

/** Waits until the element holds the text. */
export async function expectText(element: Locator, text: string | RegExp) {
  await expect.poll(() => element.innerText()).toMatch(text);
}

export async function settled(page: Page) {
  await page.locator("h1").waitFor();
  await expect.poll(() => page.locator('.loading, [aria-busy="true"]').count()).toBe(0);
}

/** Once all has loaded: axe-core finds nothing serious in light or in dark, and nothing sticks out sideways. */
export async function expectAccessible(page: Page) {
  await settled(page);
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  // Only colours differ between the two.
  const runs = { light: {}, dark: { runOnly: ["color-contrast"] } };
  for (const [colorScheme, rules] of Object.entries(runs)) {
    await page.emulateMedia({ colorScheme });
    const options = { ...rules, resultTypes: ["violations"], preload: false };
    const { violations } = await page.evaluate((given) => window.axe.run(given), options);
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
    expect(serious, `${page.url()} in ${colorScheme}`).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: "light" });
  const width = await page.evaluate("document.documentElement.scrollWidth");
  expect(width, `the width of ${page.url()}`).toBeLessThanOrEqual(page.viewportSize().width);
}
