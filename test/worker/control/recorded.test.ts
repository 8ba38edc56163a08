import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { parseEntry } from "../../../src/db/entries.ts";
import { findEntry } from "../../../src/db/history/lookups.ts";
import { recordedSession } from "../../../src/features/sessions/recorded.ts";
import { DAY, HOUR } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import { advanceClock, HARMLESS, inTurn, NEEDS_REVIEW, newAccount, shell } from "../../support/service.ts";
import { archive } from "../archive/support.ts";
import { append } from "../monitor/support.ts";

const payment = (amount) => ({ type: "payment", amount, currency: "USD", to: "Northwind" });

/** Lets so much time pass that the account's object forgets its approvals and sessions. */
async function forget(owner, days) {
  advanceClock(days * DAY);
  const stub = env.ACCOUNT.getByName(owner.accountId);
  const left = await runInDurableObject(stub, async (object, { storage }) => {
    await object.alarm();
    return storage.sql.exec("SELECT id FROM approvals UNION SELECT id FROM sessions").toArray();
  });
  expect(left).toEqual([]);
  await owner.authorize(HARMLESS);
  await archive(owner, 1);
}

/** The ledger stamps an entry a moment after the thing that it records. */
const withoutTimes = (view) =>
  JSON.parse(JSON.stringify(view).replaceAll(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "time"));

test.each([3, 40])("after %d days an approval reads as it did, and cannot be used", async (days) => {
  const owner = await newAccount({ plan: "enterprise" });
  const agent = await owner.newKey("agent", { agentId: "bot" });
  const claim = (approvalId, action) => agent.post("/api/authorize/approval/claim", { approvalId, action });
  const ask = async (action, answer) => {
    const { id } = (await agent.authorize(action)).approval;
    if (answer) await owner.ok("POST", `/api/authorize/approval/${id}/resolve`, answer);
    return id;
  };
  const read = async (id, by = owner) => (await by.read(`/api/authorize/approval/${id}`)).approval;
  const claimed = await ask(payment(6000), { approve: true });
  await claim(claimed, payment(6000));
  const lapsed = await ask(NEEDS_REVIEW, { approve: true, note: "Go." });
  const unanswered = await ask(payment(7000));
  const rejected = await ask(shell("git push --force origin master"), { approve: false, note: "No." });
  expect((await read(lapsed)).claimable).toBe(true);
  advanceClock(2 * HOUR);
  const ids = [claimed, lapsed, unanswered, rejected];
  const before = await Promise.all(ids.map((id) => read(id)));
  expect(before[1]).toMatchObject({ status: "approved", claimable: false, claimedAt: null });

  await forget(owner, days);
  const after = await Promise.all(ids.map((id) => read(id, agent)));
  const withoutVia = before.map((view) => ({
    ...view,
    answers: view.answers.map(({ via, ...rest }) => rest),
  }));
  expect(withoutTimes(after)).toEqual(withoutTimes(withoutVia));
  expectError(
    await owner.post(`/api/authorize/approval/${unanswered}/resolve`, { approve: true }),
    409,
    "CONFLICT",
  );
  expectError(await claim(lapsed, NEEDS_REVIEW), 404, "NOT_FOUND");
  expectError(await (await owner.newKey("agent")).get(`/api/authorize/approval/${lapsed}`), 404, "NOT_FOUND");
  expectError(await (await newAccount()).get(`/api/authorize/approval/${lapsed}`), 404, "NOT_FOUND");
});

test("an old session has the counts that it had, with what an approved step spent", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  const agent = await owner.newKey("agent", { agentId: "bot" });
  const start = async (terms) =>
    (await agent.ok("POST", "/api/authorize/session/start", { goal: "Pay Northwind.", ...terms })).sessionId;
  const [ended, idle] = [await start({ maxSpend: 9000.5, maxSteps: 9 }), await start()];
  const step = (action) => agent.ok("POST", "/api/authorize/session/step", { sessionId: ended, action });
  await step(payment(19.96));
  const { approval } = await step(payment(6000));
  await owner.ok("POST", `/api/authorize/approval/${approval.id}/resolve`, { approve: true });
  await agent.ok("POST", "/api/authorize/approval/claim", { approvalId: approval.id, action: payment(6000) });
  await step(payment(8000));
  const { session } = await agent.ok("POST", "/api/authorize/session/end", { sessionId: ended });
  expect(session).toMatchObject({ steps: 3, stopped: 2, spent: 6019.96 });

  await forget(owner, 3);
  const read = (id, by = agent) => by.get(`/api/authorize/session/${id}`);
  expect(withoutTimes((await read(ended)).body.session)).toEqual(withoutTimes(session));
  expect((await read(idle)).body.session).toMatchObject({ status: "expired", steps: 0 });
  expectError(await read(ended, await owner.newKey("agent")), 404, "NOT_FOUND");
});

test("an old session whose text was not stored says that its amounts may be missing", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  await owner.ok("PATCH", "/api/account", { storeContent: false });
  const { sessionId } = await owner.ok("POST", "/api/authorize/session/start", { goal: "Pay Northwind." });
  await owner.ok("POST", "/api/authorize/session/step", { sessionId, action: payment(5) });
  await forget(owner, 3);
  const { session } = await owner.read(`/api/authorize/session/${sessionId}`);
  expect(session).toMatchObject({ steps: 1, lacksText: true });
});

test("counting a session from the log is bounded, and says where it fell short", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  const { sessionId } = await owner.ok("POST", "/api/authorize/session/start", { goal: "Look around." });
  const { meta } = await owner.ok("POST", "/api/authorize/session/step", {
    sessionId,
    action: HARMLESS,
  });
  const { record, content } = parseEntry(await findEntry(env, owner.accountId, meta.decisionId));
  const fillsAPage = { record, content: { ...content, excerpt: "a".repeat(1_500_000) } };
  await inTurn(22, () => append(owner, [fillsAPage]));
  expect(await recordedSession(env, owner.accountId, sessionId)).toMatchObject({
    steps: 20,
    truncated: true,
  });
});

test("a reason gives an amount without the error of its arithmetic", async () => {
  const owner = await newAccount();
  const order = { symbol: "ACME", price: 1700.1, quantity: 3, currency: "USD" };
  expect(order.price * order.quantity).not.toBe(5100.3);
  const { summary } = await owner.authorize({ type: "tool", tool: "buy_shares", arguments: order });
  expect(summary).toContain("It pays 5100.3 USD");
});
