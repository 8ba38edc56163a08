import { describe, expect, test } from "vitest";
import { HOUR } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import { advanceClock, HARMLESS, inParallel, newAccount } from "../../support/service.ts";

const ask = (client, rest) => client.post("/api/authorize", { action: HARMLESS, ...rest });
const inAnHour = () => new Date(Date.now() + HOUR).toISOString();

describe("keys", () => {
  test("the plan's number holds under concurrency", async () => {
    const owner = await newAccount({ plan: "pro" });
    const answers = await inParallel(12, () => owner.post("/api/keys", { name: "bot", role: "agent" }));
    expect(answers.map(({ status }) => status).sort()).toEqual([
      ...Array(4).fill(200),
      ...Array(8).fill(402),
    ]);
    expect((await owner.read("/api/keys")).keys).toHaveLength(5);
  });

  test("a revoked key is refused at once, before its body is looked at", async () => {
    const owner = await newAccount({ plan: "pro" });
    const [first, second] = [await owner.newKey("agent"), await owner.newKey("agent")];
    for (const agent of [first, second]) {
      await agent.authorize(HARMLESS);
      await owner.ok("DELETE", `/api/keys/${agent.keyId}`);
    }
    expectError(await ask(first), 401, "UNAUTHORIZED");
    expectError(await second.post("/api/authorize", "{"), 401, "UNAUTHORIZED");
    expectError(await owner.call("DELETE", `/api/keys/${first.keyId}`), 404, "NOT_FOUND");
  });

  test("rotating ends the old secret, and can turn Free's one key into a bound agent key", async () => {
    const owner = await newAccount();
    const [{ id }] = (await owner.read("/api/keys")).keys;
    const { apiKey, key } = await owner.ok("POST", `/api/keys/${id}/rotate`, {
      role: "Agent",
      agentId: "bot",
    });
    expect(key).toMatchObject({ id, role: "agent", agentId: "bot" });
    expectError(await ask(owner), 401, "UNAUTHORIZED");

    const agent = owner.with({ key: apiKey });
    expect((await ask(agent, { agentId: "bot" })).status).toBe(200);
    expectError(await ask(agent, { agentId: "another", action: null }), 403, "FORBIDDEN");
  });

  test("an expired key is refused and frees its place", async () => {
    const owner = await newAccount({ plan: "developer" });
    const agent = await owner.newKey("agent", { expiresAt: inAnHour() });
    await agent.authorize(HARMLESS);
    advanceClock(HOUR + 1);
    expect((await ask(agent)).body.message).toMatch(/expired/);
    await owner.newKey("viewer");
    expectError(await owner.post(`/api/keys/${agent.keyId}/rotate`), 402, "PLAN_LIMIT_EXCEEDED");
  });

  test("a misspelt field is refused rather than leaving a key unbound", async () => {
    const owner = await newAccount({ plan: "pro" });
    const { body } = await owner.post("/api/keys", { name: "bot", role: "agent", agent_id: "bot" });
    expect(body.issues[0]).toEqual({
      path: "agent_id",
      message: expect.stringContaining("nearest is agentId"),
    });
  });

  test("each change is in the ledger under its author, without the secret", async () => {
    const owner = await newAccount({ plan: "pro" });
    const agent = await owner.newKey("agent");
    const log = await owner.get("/api/logs?kind=change");
    const { credential } = await owner.read("/api/account");
    expect(log.body.entries[0]).toMatchObject({
      name: "key.created",
      subjectId: agent.keyId,
      actor: credential.id,
    });
    expect(log.text).not.toContain(agent.key);
  });
});
