import { expect, test } from "vitest";
import { DAY } from "../../../src/platform/clock.ts";
import { admin, advanceClock, HARMLESS, inTurn, newAccount, setClock } from "../../support/service.ts";
import { append, iso } from "./support.ts";

const YEAR = new Date().getUTCFullYear() + 1;
/** The start of a month of 30 days. */
const APRIL = Date.UTC(YEAR, 3);

const ask = (client, count, agentId) => inTurn(count, () => client.authorize(HARMLESS, { agentId }));
const costsOf = async (owner, filter = "") => (await owner.read(`/api/v2/costs${filter}`)).costs;

test("usage is the summary, and the same decisions by day, key, agent and operation", async () => {
  setClock(APRIL);
  const owner = await newAccount({ plan: "pro" });
  const agent = await owner.newKey("agent", { agentId: "coder" });
  await ask(agent, 3);
  advanceClock(2 * DAY);
  await owner.ok("POST", "/api/fast-decision", { action: HARMLESS });
  const { sessionId } = await agent.ok("POST", "/api/authorize/session/start", { goal: "Look around" });
  await agent.ok("POST", "/api/authorize/session/step", { sessionId, action: HARMLESS });

  const usage = await owner.read("/api/v2/usage");
  expect(usage).toMatchObject({
    ...(await owner.read("/api/usage/summary")),
    used: 4,
    totals: { decisions: 5, used: 4 },
  });
  expect(usage.byDay.map(({ day, used }) => [day, used])).toEqual([
    [`${YEAR}-04-01`, 3],
    [`${YEAR}-04-02`, 0],
    [`${YEAR}-04-03`, 1],
  ]);
  expect(usage.byKey).toMatchObject([{ keyId: agent.keyId, name: "agent", used: 3 }, { used: 1 }]);
  expect(usage.byAgent).toMatchObject([
    { agentId: "coder", decisions: 4 },
    { agentId: null, decisions: 1 },
  ]);
  expect(usage.byOperation.map(({ used }) => used)).toEqual([3, 1, 0]);

  advanceClock(30 * DAY);
  expect((await owner.read("/api/v2/usage")).totals.decisions).toBe(0);
  expect((await owner.read(`/api/v2/usage?to=${YEAR}-04-02`)).totals.decisions).toBe(3);
});

test("overage is shared by use, at the prices at which it was drawn, in its own month", async () => {
  setClock(APRIL);
  const owner = await newAccount({ plan: "developer", includedDecisions: 4 });
  await ask(owner, 6, "large");
  await admin.ok("PATCH", "/api/admin/accounts", { email: owner.email, plan: "pro", includedDecisions: 4 });
  await ask(owner, 2, "small");
  const april = {
    totals: { overage: 4, overageCost: 0.8 },
    agents: [
      { agentId: "large", overage: 3, overageCost: 0.6 },
      { agentId: "small", overage: 1, overageCost: 0.2 },
    ],
  };
  expect(await costsOf(owner)).toMatchObject({ ...april, month: { overageCost: 0.8, planPrice: 799 } });

  advanceClock(30 * DAY);
  await ask(owner, 1, "large");
  expect((await costsOf(owner)).agents).toMatchObject([{ agentId: "large", overage: 0, overageCost: 0 }]);
  expect(await costsOf(owner, `?from=${iso(APRIL)}`)).toMatchObject({ ...april, month: { overageCost: 0 } });
});

test.each([
  ["included decisions", { plan: "pro" }, null, { decisions: 18, overage: 0, includedRunsOutAt: null }],
  ["overage", { plan: "pro", includedDecisions: 9 }, null, { decisions: 18, overage: 9, overageCost: 1.35 }],
  ["credits", { plan: "pro", includedDecisions: 9, credits: 5 }, null, { decisions: 18, overage: 4 }],
  ["a cap", { plan: "pro", includedDecisions: 9 }, 2, { decisions: 11, overage: 2 }],
  [
    "a plan that stops",
    { includedDecisions: 9 },
    null,
    { decisions: 9, includedRunsOutAt: iso(APRIL + 15 * DAY) },
  ],
])("the projection reckons with %s", async (_name, terms, overageCap, expected) => {
  setClock(APRIL);
  const owner = await newAccount(terms);
  if (overageCap) await owner.ok("PATCH", "/api/account", { overageCap });
  expect((await costsOf(owner)).projection).toBeNull();
  await ask(owner, 6);
  advanceClock(10 * DAY);
  expect((await costsOf(owner)).projection).toMatchObject({ decisionsPerDay: 0.6, ...expected });
});

test("gateway calls add tokens and models, and no decisions", async () => {
  const owner = await newAccount();
  const model = { outcome: "answered", inputTokens: 120, outputTokens: 30 };
  const call = {
    record: {
      kind: "gateway",
      name: "gateway.called",
      accountId: owner.accountId,
      actor: "key",
      subjectId: "call",
      model,
    },
    content: { agentId: "chat", details: { model: "small-model" } },
  };
  await append(owner, [call, call]);
  expect((await costsOf(owner)).agents).toMatchObject([
    { agentId: "chat", decisions: 0, gatewayCalls: 2, inputTokens: 240, outputTokens: 60 },
  ]);
  expect((await owner.read("/api/v2/surface")).surface.models).toEqual([
    { name: "small-model", agentIds: ["chat"], calls: 2 },
  ]);
  const callsOf = async (name) => (await owner.read(`/api/logs?model=${name}`)).entries.length;
  expect([await callsOf("small-model"), await callsOf("small")]).toEqual([2, 0]);
});
