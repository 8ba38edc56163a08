import { describe, expect, test } from "vitest";
import { HOUR } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import {
  advanceClock,
  DESTRUCTIVE,
  envWith,
  HARMLESS,
  inTurn,
  NEEDS_REVIEW,
  newAccount,
  shell,
} from "../../support/service.ts";
import { ALLOW_GIT, add, DENY_GIT, decisionOf, push } from "./support.ts";

const simulate = (client, body) => client.ok("POST", "/api/v2/simulate", body);
const decide = async (client, action, rest) => (await client.authorize(action, rest)).meta.decisionId;
const changesOf = async (client, body) =>
  (await simulate(client, body)).changed.map(({ decisionId, from, to }) => [decisionId, from, to]);

describe("a replay", () => {
  test("foretells the real decisions, and records nothing", async () => {
    const owner = await newAccount();
    const actions = [HARMLESS, NEEDS_REVIEW, DESTRUCTIVE, { type: "payment", amount: "600", to: "ACME" }];
    const ids = await inTurn(actions.length, (index) => decide(owner, actions[index], { agentId: "bot" }));
    const limit = { name: "Limit", decision: "deny", when: "action.amount > 500 && agentId == 'bot'" };
    const policies = [ALLOW_GIT, limit];

    expect(await changesOf(owner, { policies })).toEqual([
      [ids[3], "allow", "deny"],
      [ids[1], "review", "allow"],
    ]);
    expect(await simulate(owner, {})).toMatchObject({ replayed: 4, changed: [], nextCursor: null });
    expect((await owner.read("/api/usage/summary")).used).toBe(4);

    await push(owner, policies);
    const real = await inTurn(actions.length, (index) => owner.authorize(actions[index], { agentId: "bot" }));
    expect(real.map(({ decision }) => decision)).toEqual(["allow", "allow", "deny", "deny"]);
  });

  test("does not blame the draft for a policy that was added since", async () => {
    const owner = await newAccount();
    const id = await decide(owner, HARMLESS);
    await add(owner, DENY_GIT);
    const idle = { ...DENY_GIT, when: "false" };
    expect(await changesOf(owner, { policies: [idle], keepExisting: true })).toEqual([]);
    expect((await simulate(owner, { policies: [idle] })).changed).toMatchObject([
      { decisionId: id, from: "deny", to: "allow", recorded: "allow" },
    ]);
  });

  test("lifts the stop of a policy that the draft drops", async () => {
    const owner = await newAccount();
    await add(owner, DENY_GIT);
    const id = await decide(owner, HARMLESS);
    expect(await changesOf(owner, { policies: [] })).toEqual([[id, "deny", "allow"]]);
  });

  test("keeps a kill switch's stop and a remembered allow", async () => {
    const owner = await newAccount({ plan: "pro" });
    await owner.ok("PUT", "/api/v2/kill-switch", { engaged: true, agentId: "bot" });
    await decide(owner, NEEDS_REVIEW, { agentId: "bot" });
    const decisionId = await decide(owner, NEEDS_REVIEW);
    const approver = await owner.newKey("approver");
    await approver.ok("POST", "/api/v2/feedback", { decisionId, correctDecision: "allow", remember: true });
    expect(await decisionOf(owner, NEEDS_REVIEW)).toBe("allow");
    expect(await changesOf(owner, { policies: [ALLOW_GIT] })).toEqual([[decisionId, "review", "allow"]]);
  });

  test("tries a tolerance, and otherwise keeps the one that each request had", async () => {
    const owner = await newAccount();
    const notable = { type: "payment", amount: 2000, currency: "USD", to: "ACME" };
    const usual = await decide(owner, notable);
    expect(await changesOf(owner, { riskTolerance: "low" })).toEqual([[usual, "allow", "review"]]);
    const strict = await decide(owner, notable, { riskTolerance: "LOW" });
    const allowAll = { ...ALLOW_GIT, when: "true" };
    expect(await changesOf(owner, { policies: [allowAll] })).toEqual([[strict, "review", "allow"]]);
  });

  test("counts what it had to skip, from `since` on", async () => {
    const owner = await newAccount();
    await decide(owner, HARMLESS);
    advanceClock(HOUR);
    const since = new Date(Date.now()).toISOString();
    await decide(owner, HARMLESS);
    await decide(owner, shell(`git commit -m '${"Fixed it. ".repeat(1000)}'`));
    await owner.ok("PATCH", "/api/account", { storeContent: false });
    await decide(owner, HARMLESS);
    expect(await simulate(owner, { policies: [DENY_GIT], since })).toMatchObject({
      replayed: 1,
      skipped: 2,
      skippedBecause: { notStored: 1, clipped: 1 },
      changedCount: 1,
    });
  });

  test("stops when the policies are too costly, and goes on from its cursor", async () => {
    const owner = await newAccount();
    const ids = await inTurn(16, () => decide(owner, HARMLESS));
    const when = `${"[0,1,2,3,4,5,6,7,8,9].exists(x, ".repeat(9)}false${")".repeat(9)}`;
    const policies = Array(4).fill({ ...DENY_GIT, when });
    const first = await simulate(owner, { policies });
    const second = await simulate(owner, { policies, cursor: first.nextCursor });
    expect([first.replayed, second.replayed, second.nextCursor]).toEqual([13, 3, null]);
    expect([...first.changed, ...second.changed].map(({ decisionId }) => decisionId)).toEqual(
      ids.toReversed(),
    );
  });
});

test("actions are tried under today's settings and the draft's", async () => {
  const owner = await newAccount();
  await add(owner, ALLOW_GIT);
  const policies = [
    { name: "Bots", decision: "deny", when: "agentId == 'bot' && effect.program == 'ls'" },
    { ...DENY_GIT, mode: "shadow" },
  ];
  const { results } = await simulate(owner, {
    policies,
    actions: [NEEDS_REVIEW, shell("ls")],
    agentId: "bot",
  });
  expect(results).toMatchObject([
    { current: "allow", decision: "review", shadow: [{ policyId: "draft_1", decision: "deny" }] },
    { current: "allow", decision: "deny", findings: [{ ruleId: "draft_0" }], effects: [{ program: "ls" }] },
  ]);
  expect((await simulate(owner, {})).replayed).toBe(0);
});

test.each([
  [{ actions: Array(21).fill(HARMLESS) }, "actions"],
  [{ actions: [{ type: "shell" }] }, "actions[0].command"],
  [{ actions: [HARMLESS], since: "2026-01-01" }, "since"],
  [{ agentId: "bot" }, "agentId"],
  [{ policies: [{ ...DENY_GIT, when: "effect" }] }, "policies[0].when"],
])("a bad simulation is refused (%#)", async (body, path) => {
  const answer = await (await newAccount()).post("/api/v2/simulate", body);
  expectError(answer, 400, "VALIDATION_ERROR");
  expect(answer.body.issues).toMatchObject([{ path }]);
});

test("a key may simulate ten times a minute, and an agent's never", async () => {
  const owner = await newAccount({ plan: "pro" });
  expectError(await (await owner.newKey("agent")).post("/api/v2/simulate", {}), 403, "FORBIDDEN");
  const limited = owner.with({ env: envWith({ SERVICE_RATE_LIMIT_MULTIPLIER: "1" }) });
  await inTurn(10, () => simulate(limited, {}));
  expectError(await limited.post("/api/v2/simulate", {}), 429, "RATE_LIMIT_EXCEEDED");
});
