import { text } from "node:stream/consumers";
import { beforeAll, expect, test, vi } from "vitest";
import { Player } from "../../scripts/demo/player.ts";
import { setUp } from "../../scripts/demo/set-up.ts";
import { storyOf } from "../../scripts/demo/story.ts";
import { keysOfJwks } from "../../src/proof/keys.ts";
import { checkProvedRecord } from "../../src/proof/record.ts";
import { clientOf, expectAccessible, expectText, newAccount, open, settled } from "./support/console.ts";

let account: Awaited<ReturnType<typeof newAccount>>;
let decisionId: string;

beforeAll(async () => {
  account = await newAccount();
  await setUp(account.api);
  const player = new Player(account.api, clientOf(await account.keyFor("approver")));
  for (const call of storyOf().flatMap(({ calls }) => calls)) await player.play(call);
  const action = { type: "shell", command: "cd /srv/needle && git push --force origin main" };
  decisionId = (await account.api.authorize({ agentId: "releaser", action })).meta.decisionId;
  const hasIncident = async () => (await account.api.listIncidents()).incidents.length > 0;
  await vi.waitUntil(hasIncident, { timeout: 30_000, interval: 500 });
}, 120_000);

const follow = (page, name: string | RegExp) => page.getByRole("link", { name }).first().click();
const rowsOf = (page) => page.locator("tbody tr");

test("the overview shows the service's figures, and leads to the log, which pages and searches", async () => {
  const { totals } = (await account.api.getOverview()).overview;
  const page = await open("/console", account.key);
  await expectText(page.locator(".stats"), new RegExp(`Decisions\\s+${totals.decisions}\\b`));
  await page
    .getByRole("img", { name: `${totals.deny} denied` })
    .locator("canvas")
    .waitFor();
  await expectAccessible(page);

  await page.getByRole("region", { name: "Top agents" }).getByRole("link").first().click();
  await expectText(page.locator(".pager"), "Page 1");
  const firstPage = await rowsOf(page).getByRole("link").first().getAttribute("href");
  await page.getByRole("button", { name: "Next page" }).click();
  await settled(page);
  expect(await page.locator(`[href="${firstPage}"]`).count()).toBe(0);
  await expectAccessible(page);

  await page.getByLabel("Search").fill("needle");
  await expectText(page.locator("main"), "Nothing matches");
  await page.getByLabel("Agent", { exact: true }).clear();
  await expect.poll(() => rowsOf(page).count()).toBe(1);
  await page.reload();
  await follow(page, /needle/);
  await expectText(page.locator("h1"), "Sent for review");
});

test("a decision's page marks the evidence, verifies the proof, and takes feedback", async () => {
  const page = await open(`/console/decisions/${decisionId}`, account.key);
  await expectText(page.locator("mark"), /^git push --force origin main$/);
  await expectText(page.getByRole("region", { name: "Proof" }), "Verified");
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download the proof").click(),
  ]);
  const saved = JSON.parse(await text(await download.createReadStream()));
  const { checks } = checkProvedRecord(saved, keysOfJwks(await account.api.getJwks()));
  expect(checks.map(({ status }) => status)).toEqual(["passed", "passed", "passed"]);

  await page.getByRole("button", { name: "Give feedback" }).click();
  await page.getByLabel("It should have been").selectOption("deny");
  await page.getByRole("button", { name: "Send" }).click();
  await expectText(page.locator(".timeline"), "It should have been “deny”");
});

test.each([
  ["record", "/api/v2/receipt?*", (body) => Object.assign(body.record, { riskScore: 1 }), "has been changed"],
  ["signing key", "/.well-known/jwks.json", (body) => body.keys.splice(0), /key/],
  [
    "shown command",
    "/api/logs/*",
    (body) => Object.assign(body.entry.input.action, { command: "ls" }),
    "other than this page",
  ],
])(
  "with a changed %s the proof fails, whatever the service says of it",
  async (_part, path, change, reason) => {
    const page = await open("/api/ping", account.key);
    await page.route(path, async (route) => {
      const json = await (await route.fetch()).json();
      change(json);
      await route.fulfill({ json });
    });
    await page.goto(`/console/decisions/${decisionId}`);
    await expectText(page.getByRole("region", { name: "Proof" }), "Does not verify");
    await expectText(page.locator(".proof-checks .tone-bad"), reason);
  },
);

test("an incident is followed, noted and resolved", async () => {
  const page = await open("/console/incidents", account.key);
  await expectAccessible(page);
  await rowsOf(page).getByRole("link").first().click();
  await page.getByLabel("What you found").fill("Rotated the keys.");
  await page.getByRole("button", { name: "Add note" }).click();
  await expectText(page.locator(".timeline"), "Rotated the keys.");
  await page.getByRole("button", { name: "Resolve" }).click();
  await page.getByRole("button", { name: "Reopen" }).waitFor();
  await expectAccessible(page);
  expect((await account.api.listIncidents({ status: "resolved" })).incidents).toHaveLength(1);
});

test("the inbox lists incidents and detections together", async () => {
  const { items } = await account.api.listInbox();
  expect(new Set(items.map(({ type }) => type))).toEqual(new Set(["incident", "anomaly"]));
  const page = await open("/console/inbox", account.key);
  await rowsOf(page).first().waitFor();
  expect(await rowsOf(page).count()).toBe(items.length);
  await expectAccessible(page);
  await rowsOf(page).filter({ hasText: "Anomaly" }).getByRole("link").first().click();
  await page.getByRole("region", { name: "Triage" }).waitFor();
});

test("each kind of detection shows its decisions and can be triaged", async () => {
  const page = await open("/console/anomalies", account.key);
  await expectText(page.getByRole("region", { name: "Still learning" }), /releaser\s+1 of 50/);
  await expectAccessible(page);
  const lists = { Anomalies: "listAnomalies", Campaigns: "listCampaigns", "New patterns": "listPatterns" };
  for (const [tab, list] of Object.entries(lists)) {
    await follow(page, tab);
    await page.locator(".tabs [aria-current]", { hasText: tab }).waitFor();
    await rowsOf(page).getByRole("link").first().click();
    await page.getByRole("region", { name: "The decisions behind it" }).getByRole("link").first().waitFor();
    await page.getByLabel("Status").selectOption("dismissed");
    await page.getByRole("button", { name: "Save" }).click();
    await expectText(page.getByRole("region", { name: "Details" }), "Dismissed");
    await expectAccessible(page);
    expect(await Array.fromAsync(account.api.each(list, { status: "dismissed" }))).toHaveLength(1);
    await page.goBack();
  }
});

test("a viewer sees the surface and a session", async () => {
  const { hosts } = (await account.api.getSurface()).surface;
  const page = await open("/console/surface", await account.keyFor("viewer"));
  await expectAccessible(page);
  await page.getByRole("button", { name: "Hosts" }).click();
  await expectText(page.getByRole("table"), hosts[0].name);

  await page.goto("/console/log?kind=session");
  await follow(page, "Session started");
  await expectText(page.getByRole("region", { name: "Proof" }), "Verified");
  await follow(page, "Open the session");
  await expectText(page.locator(".timeline"), /Session started[\s\S]*Review/);
  await expectAccessible(page);
});
