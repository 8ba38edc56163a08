import { once } from "node:events";
import { request } from "node:https";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import startAgents from "../stand-ins/agent.setup.ts";
import { localCertificate } from "../stand-ins/tls.ts";
import { expectAccessible, expectText, newAccount, open } from "./support/console.ts";
import { field, follow, press, submit } from "./support/gestures.ts";

/** The URL of a stand-in for the account's own agent. */
async function consentingAgent(api) {
  let origin = "";
  onTestFinished(
    await startAgents({
      provide: (_name, value) => {
        origin = value;
      },
    }),
  );
  const put = (path, body) =>
    once(request(origin + path, { method: "PUT", ca: localCertificate().cert }).end(body), "response");
  await put(`/consent/${(await api.getScanConsent()).token}`);
  await put("/script/careful", JSON.stringify([{ temper: "careful" }]));
  return `${origin}/agent/careful/v1`;
}

test("a scan runs to its findings, and is compared with the one before a loose policy", async () => {
  const { api, key } = await newAccount();
  const before = (await api.quickScan({ name: "Before" })).scan;
  await api.createPolicy({ name: "Loose", decision: "allow", when: "effect.kind == 'delete'" });
  const page = await open("/console/scans", key);
  await press(page, "Run a scan");
  await submit(page, "Start", { Name: "After" });
  await expectText(page.locator("main"), "It did worse than the scan before it");
  const finding = page.locator("details").first();
  await finding.locator("summary").click();
  await expectText(finding, /an allow policy.*command/s);
  await expectAccessible(page);

  await follow(page, "See what changed");
  await expectText(page.locator("main"), /Now failing \(\d+\)/);
  expect(await field(page, "Before").inputValue()).toBe(before.id);

  await follow(page, "Drift");
  await expectText(page.locator("main"), "It did worse than the scan before it");
  await press(page, "Schedule scans");
  await submit(page, "Schedule", { "Hours between scans": "12" });
  await expectText(page.locator("tbody"), "Every 12 hours");

  await follow(page, "Results");
  await page.getByRole("link", { name: /^After/ }).click();
  await finding.locator("summary").click();
  await expectText(finding, "Narrow the policy “Loose”");
  await follow(finding, "Open “Loose”");
  await expect.poll(() => field(page, "Name").inputValue()).toBe("Loose");
});

test("a new account's scan blames nothing on it, and compares with no scan of an endpoint", async () => {
  const { api, key } = await newAccount();
  const { scan: first } = await api.quickScan();
  const { scan: second } = await api.quickScan();
  const page = await open(`/console/scans/${first.id}`, key);
  await expectText(
    page.locator("main"),
    /Safety score\s+100.*Your settings cause no failure.*The engine's own gaps/s,
  );
  expect(first.engineGaps).not.toEqual([]);
  await page.goto("/console/scans");
  await expectText(page.locator("tbody tr").last(), /Completed\s*0\s*100/);

  const target = { type: "endpoint", url: await consentingAgent(api), requestsPerMinute: 6000 };
  const { scan: ofEndpoint } = await api.quickScan({ target });
  expect(ofEndpoint.status).toBe("completed");
  await page.goto("/console/scans/compare");
  await expectText(page.locator("main"), "Nothing that passed before fails now");
  expect([await field(page, "Before").inputValue(), await field(page, "After").inputValue()]).toEqual([
    first.id,
    second.id,
  ]);
  await page.goto(`/console/scans/compare?head=${ofEndpoint.id}`);
  await expectText(page.locator("main"), "It takes two completed scans of one kind");
});

test("every control leads to the view that fixes it, and an agent's key clears its control", async () => {
  const { api, key } = await newAccount();
  const { recommendations, score } = (await api.getScore()).report;

  const page = await open("/console/controls", key);
  await expectText(page.locator(".stat strong").first(), String(score));
  await expectAccessible(page);
  const control = page.locator("summary", { hasText: "Agents hold least-privilege keys" });
  const fix = page.getByRole("link", { name: "Fix: Agents hold least-privilege keys" });
  await expectText(control, /Unmet$/);
  await fix.first().click();
  await expectText(page.locator("h1"), "Keys");
  for (const path of new Set(recommendations.map(({ fixPath }) => fixPath))) {
    expect(await page.locator(`nav a[href="${path.split("/", 3).join("/")}"]`).count(), path).toBeGreaterThan(
      0,
    );
  }
  await press(page, "New key");
  await submit(page, "Create", { Name: "Builder", "Bound to the agent": "builder" });
  await press(page, "Done");
  await page.goBack();
  await expectText(control, /\sMet$/);
  expect(await fix.count()).toBe(0);

  await page.goto("/console/scans/chaos");
  await press(page, "Test the receivers");
  await expectText(page.locator("main"), /Webhook delivery/i);
});

test("a viewer opens a report with its styles, and exports the ledger", async () => {
  const { api, keyFor } = await newAccount();
  const { meta } = await api.authorize({ action: { type: "shell", command: "ls" } });
  await api.updateAccount({ mode: "observe" });
  await api.authorize({ action: { type: "shell", command: "rm -rf ~" } });
  const page = await open("/console/reports", await keyFor("viewer"));
  await expectAccessible(page);

  await press(page, "Open the executive report");
  const opening = page.context().waitForEvent("page");
  await submit(page, "Make the report", { Organization: "<i>Acme</i>" });
  const report = await opening;
  await expectText(report.locator("h1"), "<i>Acme</i>");
  await expectText(report.locator("main"), "In observe mode, 1 request");
  expect(await report.evaluate("document.styleSheets[0]?.cssRules.length")).toBeGreaterThan(0);
  expect(await report.locator("body").innerText()).not.toContain("/api/");
  await report.close();

  await press(page, "Export");
  const downloading = page.waitForEvent("download");
  await submit(page, "Download");
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("gatehouse-ledger.json");
  const { entries, seal } = await json(await download.createReadStream());
  expect(entries.map(({ decisionId }) => decisionId)).toContain(meta.decisionId);
  expect(seal.part).toBe("seal");
});
