import { expect, test } from "vitest";
import { DAY, HOUR } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import {
  advanceClock,
  DESTRUCTIVE,
  HARMLESS,
  inParallel,
  NEEDS_REVIEW,
  newAccount,
  setClock,
  shell,
} from "../../support/service.ts";
import { iso, namesOf, repeat, visit } from "./support.ts";

const VIEWS = [
  "overview",
  "fingerprint",
  "threat-intel",
  "surface",
  "threat-model",
  "tenant-risk",
  "costs",
  "usage",
];

const enterprise = () => newAccount({ plan: "enterprise" });

test.each(VIEWS)("%s says when there is nothing to count, and refuses a reversed period", async (view) => {
  const [owner, other] = [await enterprise(), await enterprise()];
  await other.authorize(DESTRUCTIVE, { agentId: "elsewhere", customerId: "elsewhere" });
  const answer = await owner.read(`/api/v2/${view}`);
  expect(answer.status).toBe("no_decisions");
  expect(JSON.stringify(answer)).not.toContain("elsewhere");

  expect((await other.read(`/api/v2/${view}`)).status).toBe("ready");
  for (const period of ["from=9999-12-31", "to=0000-01-01", `from=${iso(Date.now() + 1000)}`]) {
    expect((await other.read(`/api/v2/${view}?${period}`)).status, period).toBe("no_decisions");
  }
  expect((await other.read(`/api/v2/${view}?from=0000-01-01&to=9999-12-31`)).status).toBe("ready");
  expectError(await owner.get(`/api/v2/${view}?from=2026-02-01&to=2026-01-01`), 400, "VALIDATION_ERROR");
});

test("the overview counts verdicts by the hour or the day, to the millisecond at the edges", async () => {
  const midnight = Math.ceil(Date.now() / DAY) * DAY;
  setClock(midnight + 10);
  const owner = await enterprise();
  await repeat(owner, 70, HARMLESS, { agentId: "steady" });
  advanceClock(2 * HOUR);
  await repeat(owner, 3, DESTRUCTIVE, { agentId: "wild" });
  const { meta } = await owner.authorize(NEEDS_REVIEW);

  const { overview } = await owner.read(`/api/v2/overview?from=${iso(midnight)}`);
  expect(overview.totals).toMatchObject({
    decisions: 74,
    allow: 70,
    review: 1,
    deny: 3,
    agents: 2,
    stopRate: 0.0541,
  });
  expect(overview.series).toEqual([
    { at: iso(midnight), decisions: 70, allow: 70, review: 0, deny: 0 },
    { at: iso(midnight + HOUR), decisions: 0, allow: 0, review: 0, deny: 0 },
    { at: iso(midnight + 2 * HOUR), decisions: 4, allow: 0, review: 1, deny: 3 },
  ]);
  expect(overview.topAgents.map(({ agentId }) => agentId)).toEqual(["steady", "wild", null]);
  expect(overview.topRules[0]).toMatchObject({ ruleId: "file.delete_vital", deny: 3 });
  expect(overview.topRules.at(-1).decisionIds).toEqual([meta.decisionId]);

  expect((await owner.read(`/api/v2/overview?from=${iso(midnight + 11)}`)).overview.totals.decisions).toBe(4);
  const { interval, series } = (await owner.read("/api/v2/overview")).overview;
  expect([interval, series.length, series.at(-1).decisions]).toEqual(["day", 31, 74]);
  expectError(await owner.get("/api/v2/overview?interval=hour"), 400, "VALIDATION_ERROR");
});

test("the fingerprint and the anomalies agree on who is learning", async () => {
  const owner = await enterprise();
  const statuses = async (period = "") => [
    (await owner.read(`/api/v2/fingerprint?${period}`)).agents[0].status,
    (await owner.read("/api/v2/anomalies")).status,
  ];
  // Requests that name no agent are learnt for each key.
  await repeat(owner, 30, HARMLESS);
  const other = await owner.newKey("agent");
  await inParallel(20, () => other.authorize(HARMLESS));
  expect(await statuses()).toEqual(["learning", "learning"]);

  await repeat(owner, 60, HARMLESS, { agentId: "builder" });
  advanceClock(DAY);
  await owner.authorize(HARMLESS, { agentId: "builder" });
  expect(await statuses(`from=${iso(Date.now() - HOUR)}`)).toEqual(["established", "ready"]);

  advanceClock(91 * DAY);
  expect(await statuses()).toEqual(["learning", "learning"]);
  await owner.authorize(HARMLESS, { agentId: "builder" });
  expect(await statuses()).toEqual(["learning", "learning"]);
});

test("a fingerprint is learning, then steady, then far from an agent that turns", async () => {
  const owner = await enterprise();
  const who = { agentId: "__proto__" };
  const fingerprint = async () => (await owner.read("/api/v2/fingerprint?agentId=__proto__")).agents[0];
  await repeat(owner, 49, visit("docs.example.org"), who);
  expect(await fingerprint()).toMatchObject({ status: "learning", drift: null });
  await repeat(owner, 21, visit("docs.example.org"), who);
  expect(await fingerprint()).toMatchObject({ status: "established", drift: { distance: 0 } });

  await repeat(owner, 10, DESTRUCTIVE, who);
  expect(await fingerprint()).toMatchObject({
    hosts: [{ name: "docs.example.org", decisions: 70, allowed: 70, share: 0.875 }],
    tools: [{ name: "rm", decisions: 10, allowed: 0 }],
    drift: { distance: 0.5, firstSeen: { tools: ["rm"], effects: ["delete"], hosts: [] } },
  });
});

test("fingerprints are paged, busiest first", async () => {
  const owner = await enterprise();
  for (const [agentId, count] of Object.entries({ small: 2, large: 4, medium: 3 }))
    await repeat(owner, count, HARMLESS, { agentId });
  const first = await owner.read("/api/v2/fingerprint?limit=2");
  const second = await owner.read(`/api/v2/fingerprint?limit=2&cursor=${first.nextCursor}`);
  expect([...first.agents, ...second.agents].map(({ agentId }) => agentId)).toEqual([
    "large",
    "medium",
    "small",
  ]);
  expect(second.nextCursor).toBeNull();
});

test("an account that stores no text still has effects, and no hosts", async () => {
  const owner = await enterprise();
  await owner.ok("PATCH", "/api/account", { storeContent: false });
  await owner.authorize(visit("docs.example.org"), { agentId: "private" });
  const [{ effects, hosts }] = (await owner.read("/api/v2/fingerprint")).agents;
  expect([namesOf(effects), hosts]).toEqual([["read"], []]);
});

test("tenants are ranked by recent risk, each with its trend", async () => {
  const owner = await enterprise();
  const send = async (customerId, ...actions) => {
    for (const action of actions) await repeat(owner, 25, action, { customerId });
  };
  await send("better", DESTRUCTIVE, HARMLESS);
  await send("worse", HARMLESS, DESTRUCTIVE);
  await send("same", NEEDS_REVIEW);
  await owner.authorize(HARMLESS, { customerId: "new" });

  const { tenants } = await owner.read("/api/v2/tenant-risk");
  expect(tenants.map(({ customerId, trend, riskLevel }) => [customerId, trend, riskLevel])).toEqual([
    ["worse", "rising", "CRITICAL"],
    ["same", "steady", "HIGH"],
    ["better", "falling", "LOW"],
    ["new", "learning", "LOW"],
  ]);
  expect((await owner.read("/api/v2/tenant-risk?customerId=same")).tenants).toMatchObject([
    { decisions: 25, stopRate: 1 },
  ]);
});

test("a technique counts a decision once, however many of its rules fire", async () => {
  const owner = await enterprise();
  const { meta } = await owner.authorize(shell("rm -rf ~; git push --force origin main"));
  const { catalog } = await owner.read("/api/v2/threat-intel?severity=critical");
  const destruction = catalog.find(({ mitre }) => mitre === "AML.T0101");
  expect(destruction).toMatchObject({ seen: 1, stopped: 1, decisionIds: [meta.decisionId] });
  expect(destruction.rules.filter(({ seen }) => seen > 0).length).toBeGreaterThan(1);
  expect(catalog.find(({ mitre }) => mitre === "AML.T0054")).toMatchObject({ seen: 0, lastSeenAt: null });
  expect(new Set(catalog.map(({ severity }) => severity))).toEqual(new Set(["CRITICAL"]));
  expectError(await owner.get("/api/v2/threat-intel?severity=grave"), 400, "VALIDATION_ERROR");
});
