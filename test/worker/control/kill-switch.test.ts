import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { expectError } from "../../support/client.ts";
import { HARMLESS, newAccount } from "../../support/service.ts";

const flip = (owner, state) => owner.call("PUT", "/api/v2/kill-switch", state);
const decisionOf = async (client, rest) => (await client.authorize(HARMLESS, rest)).decision;

test("one agent's switch denies its very next request, whatever a policy allows", async () => {
  const owner = await newAccount({ plan: "developer" });
  const agent = await owner.newKey("agent", { agentId: "bot" });
  await owner.ok("POST", "/api/policies", { name: "Anything", decision: "allow", when: "true" });
  expect(await decisionOf(agent)).toBe("allow");

  await flip(owner, { engaged: true, agentId: "bot", reason: "It loops." });
  expect(await decisionOf(agent)).toBe("deny");
  expect(await decisionOf(owner, { agentId: "another" })).toBe("allow");
  expectError(await agent.post("/api/authorize", { action: HARMLESS, agentId: "another" }), 403, "FORBIDDEN");

  await flip(owner, { engaged: false, agentId: "bot" });
  expect(await decisionOf(agent)).toBe("allow");
});

test("the account's switch needs Business or the add-on, and stops scenarios too", async () => {
  const refusal = await flip(await newAccount({ plan: "pro" }), { engaged: true });
  expectError(refusal, 403, "FORBIDDEN");
  expect(refusal.body.requiredPlan).toBe("business");

  const owner = await newAccount({ plan: "pro", addOns: ["org_kill_switch"] });
  expect((await flip(owner, { engaged: true })).body.engaged).toBe(true);
  const { judge } = await owner.ok("POST", "/api/v2/judge", { scenario: "Say hello." });
  expect(judge.recommendedAction).toBe("BLOCK");
});

test("an agent is stopped and released under every spelling of its id", async () => {
  const owner = await newAccount();
  await flip(owner, { engaged: true, agentId: "Deploy-Bot" });
  const { body } = await flip(owner, { engaged: true, agentId: "DEPLOY-BOT " });
  expect(body.switches).toHaveLength(1);
  for (const agentId of ["Deploy-Bot", "deploy-bot ", "deploy\u200b-bot", "ｄeploy-bot"])
    expect(await decisionOf(owner, { agentId }), agentId).toBe("deny");
  expect((await owner.read("/api/v2/kill-switch?agentId=deploy-BOT")).engaged).toBe(true);
  await flip(owner, { engaged: false, agentId: "deploy-bot" });
  expect(await decisionOf(owner, { agentId: "Deploy-Bot" })).toBe("allow");
});

test("switches that were stored under two spellings hold, and are released together", async () => {
  const owner = await newAccount();
  for (const [index, agentId] of ["Bot", "bot "].entries()) {
    await env.DB.prepare("INSERT INTO kill_switches VALUES (?, ?, ?, NULL, 'key_0', 0)")
      .bind(`kil_${owner.accountId}${index}`, owner.accountId, agentId)
      .run();
  }
  expect(await decisionOf(owner, { agentId: "BOT" })).toBe("deny");
  expect((await flip(owner, { engaged: false, agentId: "bot" })).body.switches).toEqual([]);
  expect(await decisionOf(owner, { agentId: "Bot" })).toBe("allow");
});

test("an id that no agent has is said to be unknown until its first call", async () => {
  const owner = await newAccount({ plan: "developer" });
  for (const agentId of ["archiver", "deploy-bot", "writer"]) await decisionOf(owner, { agentId });
  await owner.newKey("agent", { agentId: "not-yet-run" });
  for (const agentId of ["Writer", "not-yet-run"]) {
    expect((await flip(owner, { engaged: true, agentId })).body).toMatchObject({
      agentKnown: true,
      warning: null,
    });
  }
  expect((await flip(owner, { engaged: true, agentId: "zzz" })).body.nearestAgentId).toBeNull();
  expect((await flip(owner, { engaged: true, agentId: "deploybot" })).body).toMatchObject({
    engaged: true,
    agentKnown: false,
    nearestAgentId: "deploy-bot",
  });
  const [entry] = (await owner.read("/api/logs")).entries;
  expect(entry.details).toMatchObject({ agentId: "deploybot", note: "No known agent has this id." });

  expect(await decisionOf(owner, { agentId: "deploybot" })).toBe("deny");
  expect((await owner.read("/api/v2/kill-switch?agentId=deploybot")).agentKnown).toBe(true);
});

test("releasing what is not engaged says so, and is not recorded as a release", async () => {
  const owner = await newAccount();
  const { body } = await flip(owner, { engaged: false, agentId: "bot" });
  expect(body.warning).toContain("nothing was released");
  expect(JSON.stringify(await owner.read("/api/logs"))).not.toContain("kill_switch");
});

test("an agent is stopped by its id as the log shows it, masked", async () => {
  const owner = await newAccount();
  const agentId = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  await decisionOf(owner, { agentId });
  const [{ agentId: shown }] = (await owner.read("/api/logs")).entries;
  expect(shown).not.toBe(agentId);
  await flip(owner, { engaged: true, agentId: shown });
  expect(await decisionOf(owner, { agentId })).toBe("deny");
});

test.each(["", " ", "\u200b"])("the blank id %j cannot be stopped", async (agentId) => {
  const owner = await newAccount();
  const answer = await owner.call("PUT", "/api/v2/kill-switch", { engaged: true, agentId });
  expectError(answer, 400, "VALIDATION_ERROR");
  expect((await owner.read("/api/v2/kill-switch")).switches).toEqual([]);
});
