import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { RULES } from "../../../src/engine/rules/index.ts";
import { expectError } from "../../support/client.ts";
import {
  admin,
  advanceClock,
  HARMLESS,
  inTurn,
  NEEDS_REVIEW,
  newAccount,
  setClock,
  shell,
} from "../../support/service.ts";

const LARGE = { ...HARMLESS, padding: Array(9050).fill("_".repeat(108)) };

test("past the day's bytes, steps are decided and recorded without their text, and say so", async () => {
  setClock(Date.now());
  const owner = await newAccount();
  const { sessionId } = await owner.ok("POST", "/api/authorize/session/start", { goal: "Look around." });
  const step = (action) => owner.ok("POST", "/api/authorize/session/step", { sessionId, action });
  const answers = await inTurn(12, (index) => step({ ...LARGE, index }));
  expect(answers.map(({ meta }) => meta.textOmitted)).toEqual([
    ...Array(10).fill(undefined),
    ...Array(2).fill("storage_allowance"),
  ]);

  const { entry } = await owner.read(`/api/logs/${answers.at(-1).meta.decisionId}`);
  expect(entry).toMatchObject({ decision: "allow", textOmitted: "storage_allowance", erased: false });
  expect(entry.input).toBeUndefined();
  const { storedBytes, storedBytesPerDay } = await owner.read("/api/usage/summary");
  expect(storedBytes - storedBytesPerDay).toBeGreaterThanOrEqual(0);
  expect(storedBytes - storedBytesPerDay).toBeLessThan(2 ** 20);
  expect((await owner.read("/api/notices")).notices).toMatchObject([{ kind: "storage_spent" }]);

  const { approval } = await step(NEEDS_REVIEW);
  expect((await owner.read(`/api/authorize/approval/${approval.id}`)).approval.action).toEqual(NEEDS_REVIEW);
  const event = env.DB.prepare("SELECT data FROM events WHERE account_id = ?").bind(owner.accountId);
  expect(JSON.parse(await event.first("data")).action).toBeUndefined();

  const policy = { name: "Long", decision: "deny", when: `agentId == "${"a".repeat(1500)}"` };
  const saved = await owner.ok("POST", "/api/policies", policy);
  expect((await owner.read("/api/logs?kind=change&limit=1")).entries[0].details).toEqual({
    name: "Long",
    decision: "deny",
    mode: "enforce",
    omitted: "storage_allowance",
    changedAt: expect.any(String),
  });
  expect((await owner.read(`/api/policies/${saved.policy.id}/history`)).history).toMatchObject([
    { policy: null },
  ]);

  advanceClock(24 * 3_600_000);
  expect((await owner.authorize(HARMLESS)).meta.textOmitted).toBeUndefined();
});

test("the engine does not read a large request that is refused", async () => {
  const owner = await newAccount({ includedDecisions: 0 });
  const applies = vi.spyOn(RULES[0], "applies");
  const ask = () => owner.post("/api/authorize", { action: shell("ls;".repeat(2000)) });
  expectError(await ask(), 402, "PLAN_LIMIT_EXCEEDED");
  expect(applies).not.toHaveBeenCalled();

  await admin.ok("PATCH", "/api/admin/accounts", { email: owner.email, includedDecisions: 1 });
  expect((await ask()).status).toBe(200);
  expect(applies).toHaveBeenCalled();
  applies.mockRestore();
});
