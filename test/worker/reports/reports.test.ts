import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { DAY } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import { advanceClock, DESTRUCTIVE, HARMLESS, newAccount, shell } from "../../support/service.ts";
import { addPolicy, quickScan, reportOf } from "../posture/support.ts";

const MARKUP = `"><script>alert(1)</script>`;

const read = async (owner, path) => (await owner.read(`/api/v2/report/${path}`)).report;

test("the executive report counts its period, and gives the score of now", async () => {
  const owner = await newAccount({ plan: "pro" });
  await owner.authorize(DESTRUCTIVE, { agentId: "old" });
  await owner.ok("POST", "/api/v2/incidents", { title: "Old", priority: "P2" });
  await reportOf(owner);
  advanceClock(2 * DAY);
  const from = new Date().toISOString();
  await owner.authorize(HARMLESS, { agentId: "new" });
  const { incident } = await owner.ok("POST", "/api/v2/incidents", { title: "New", priority: "P3" });
  await owner.ok("PUT", "/api/v2/regulatory", { frameworks: ["soc2"] });

  const whole = await read(owner, "executive");
  expect(whole.activity.totals).toMatchObject({ decisions: 2, deny: 1 });
  expect(whole.incidents).toMatchObject({
    opened: 2,
    resolved: 0,
    gravest: [{ title: "Old" }, { title: "New" }],
  });
  expect(whole.frameworks).toMatchObject([{ id: "soc2" }]);
  const { text } = await owner.get("/api/v2/report/executive?format=html");
  expect(text).toContain("<polyline");
  expect(text).toContain(">New<");
  expect(whole.incidents.gravest[1].id).toBe(incident.id);
  expect(text).not.toContain(incident.id);

  const part = await read(owner, `executive?from=${from}`);
  expect([part.activity.totals.decisions, part.incidents.opened]).toEqual([1, 1]);
  expect(part.posture.score).toBe((await reportOf(owner)).score);
  expectError(
    await owner.get(`/api/v2/report/executive?from=${from}&to=2020-01-01`),
    400,
    "VALIDATION_ERROR",
  );
});

test("the pentest report is of the latest scan or of the one named, and says when there is none", async () => {
  const owner = await newAccount();
  expect(await read(owner, "pentest")).toMatchObject({ status: "no_scan", safetyScore: null, findings: [] });
  const first = await quickScan(owner);
  const second = await quickScan(owner);
  expect((await read(owner, "pentest")).scanId).toBe(second.id);
  const named = await read(owner, `pentest?scanId=${first.id}`);
  expect(named).toMatchObject({ scanId: first.id, safetyScore: first.safetyScore, findings: first.findings });
  expect(named.coverage.map(({ id }) => id)).toContain("LLM01:2026");
});

test.each(["executive", "pentest"])("the %s page keeps text as text, and may load nothing", async (name) => {
  const owner = await newAccount({ plan: "pro" });
  const path = `/api/v2/report/${name}?format=HTML&organization=${encodeURIComponent(MARKUP)}`;
  const whenEmpty = await owner.get(path);
  await addPolicy(owner, { name: MARKUP, decision: "deny", when: "effect.kind == 'read'" });
  await owner.authorize(shell("cat README.md"), { agentId: MARKUP });
  await owner.ok("POST", "/api/v2/incidents", { title: MARKUP, priority: "P2" });
  await owner.ok("POST", "/api/v2/redteam/quick-scan", { target: { type: "policy", agentId: MARKUP } });

  const withData = await owner.get(path);
  expect(withData.text.split("&lt;script&gt;alert(1)").length).toBeGreaterThan(5);
  for (const { text, headers } of [whenEmpty, withData]) {
    expect(text).not.toMatch(/<script|<img|<link|<[^>]* (?:style|href|src)=|NaN|undefined|\[object/);
    const hash = createHash("sha256")
      .update(/<style>(.*)<\/style>/s.exec(text)[1])
      .digest("base64");
    expect(headers.get("content-security-policy")).toContain(
      `default-src 'none'; style-src 'sha256-${hash}'`,
    );
  }
});

test("the SBOM lists the service's packages, or what the agents use", async () => {
  const owner = await newAccount();
  const names = (parts) => parts.map(({ name }) => name);
  const service = names((await owner.read("/api/v2/sbom")).components);
  expect(service).toEqual(expect.arrayContaining(["hono", "tldts-core"]));
  expect(service).not.toContain("vitest");

  await owner.authorize(shell("curl https://example.com/a"), { agentId: "reader" });
  const { components, services, dependencies } = await owner.read("/api/v2/sbom?scope=agents");
  expect([names(components), names(services)]).toEqual([["reader", "curl"], ["example.com"]]);
  expect(dependencies).toContainEqual({ ref: "agent:reader", dependsOn: ["tool:curl", "host:example.com"] });
});

test("only what caused a stop is a reason for it", async () => {
  const owner = await newAccount({ plan: "pro" });
  await owner.ok("POST", "/api/v2/contracts", { agentId: "watched", mode: "monitor", allowedTypes: [] });
  for (const action of [HARMLESS, HARMLESS, DESTRUCTIVE])
    await owner.authorize(action, { agentId: "watched" });
  const { topRules } = (await read(owner, "executive")).activity;
  expect(topRules[0]).toMatchObject({ ruleId: "file.delete_vital", stopsCaused: 1 });
  expect(topRules.find(({ ruleId }) => ruleId === "contract.breach")).toMatchObject({
    decisions: 3,
    stopsCaused: 0,
  });
  const page = async () => (await owner.get("/api/v2/report/executive?format=html")).text;
  expect(await page()).not.toContain("Contract breach");

  await owner.ok("POST", "/api/v2/contracts", { agentId: "held", mode: "enforce", allowedTypes: [] });
  await owner.authorize(DESTRUCTIVE, { agentId: "held" });
  expect(await page()).toContain("Contract breach");
});

test.each(["sbom?from=2026-01-01", "report/pentest?scanId=scan_0&to=2026-01-01"])(
  "a period that would be ignored is refused: %s",
  async (path) => {
    const owner = await newAccount();
    expectError(await owner.get(`/api/v2/${path}`), 400, "VALIDATION_ERROR");
  },
);

test("the reports name no routes, and tell what observe mode let through from what was allowed", async () => {
  const owner = await newAccount({ plan: "pro" });
  const page = async (name) => (await owner.get(`/api/v2/report/${name}?format=html`)).text;
  await owner.ok("PUT", "/api/v2/regulatory", { frameworks: ["soc2"] });
  await owner.authorize(HARMLESS, { agentId: "coder" });
  expect(await page("executive")).not.toContain("Observed only");

  await owner.ok("PATCH", "/api/account", { mode: "observe" });
  await owner.authorize(DESTRUCTIVE, { agentId: "coder" });
  const executive = await page("executive");
  expect(executive).toMatch(
    /In observe mode, 1 request that would have been sent to\s+review or denied went ahead/,
  );
  expect(executive).toMatch(/<text[^>]*>Observed only<\/text>.*<th[^>]*>Observed only<\/th>/s);
  for (const text of [executive, await page("pentest")]) expect(text).not.toContain("/api/");
});
