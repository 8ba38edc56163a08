import { expect, test } from "vitest";
import { expectError } from "../../support/client.ts";
import {
  advanceClock,
  DESTRUCTIVE,
  HARMLESS,
  NEEDS_REVIEW,
  newAccount,
  shell,
} from "../../support/service.ts";

const decisionOf = async (client, action, rest) => (await client.authorize(action, rest)).decision;

const feedback = (by, { meta }, correctDecision, remember = true) =>
  by.post("/api/v2/feedback", { decisionId: meta.decisionId, correctDecision, remember });

/** The owner asks, and another key of the account corrects the answer. */
async function correct(owner, action, correctDecision, remember) {
  return feedback(await owner.newKey("owner"), await owner.authorize(action), correctDecision, remember);
}

test("a remembered answer holds for the same input from the same agent, for 30 days", async () => {
  const owner = await newAccount({ plan: "business" });
  await correct(owner, NEEDS_REVIEW, "allow", false);
  expect(await decisionOf(owner, NEEDS_REVIEW)).toBe("review");

  await correct(owner, NEEDS_REVIEW, "allow");
  expect(await decisionOf(owner, NEEDS_REVIEW)).toBe("allow");
  expect(await decisionOf(owner, NEEDS_REVIEW, { agentId: "another" })).toBe("review");
  expect(await decisionOf(owner, shell(`${NEEDS_REVIEW.command} --tags`))).toBe("review");

  advanceClock(30 * 24 * 3_600_000);
  expect(await decisionOf(owner, NEEDS_REVIEW)).toBe("review");
  expect((await owner.read("/api/v2/feedback")).remembered).toEqual([]);
});

test("a newer answer takes the older one's place, and can be forgotten", async () => {
  const owner = await newAccount({ plan: "business" });
  await correct(owner, HARMLESS, "review");
  await correct(owner, HARMLESS, "deny");
  expect(await decisionOf(owner, HARMLESS)).toBe("deny");

  const { remembered } = await owner.read("/api/v2/feedback");
  expect(remembered).toHaveLength(1);
  await owner.ok("DELETE", `/api/v2/feedback/${remembered[0].id}`);
  expect(await decisionOf(owner, HARMLESS)).toBe("allow");
});

test("an allow is not remembered for spending or against a policy, and yields to a later one", async () => {
  const owner = await newAccount({ plan: "business" });
  const spending = await correct(owner, { type: "payment", amount: 50_000, to: "supplier" }, "allow");
  expectError(spending, 409, "CONFLICT");
  expect(spending.body.message).toContain("spends money");

  await correct(owner, NEEDS_REVIEW, "allow");
  await owner.ok("POST", "/api/policies", {
    name: "Git",
    decision: "review",
    when: "effect.program == 'git'",
  });
  expect(await decisionOf(owner, NEEDS_REVIEW)).toBe("review");
  const againstPolicy = await correct(owner, HARMLESS, "allow");
  expectError(againstPolicy, 409, "CONFLICT");
  expect(againstPolicy.body.message).toContain("“Git”");
});

test("an approver who says to remember is not asked again", async () => {
  const owner = await newAccount({ plan: "pro" });
  const agent = await owner.newKey("agent");
  const { approval } = await agent.authorize(NEEDS_REVIEW);
  await owner.ok("POST", `/api/authorize/approval/${approval.id}/resolve`, { approve: true, remember: true });
  expect(await decisionOf(agent, NEEDS_REVIEW)).toBe("allow");
});

test("no key allows its own request, nor passes on an allow that it gave another key", async () => {
  const owner = await newAccount({ plan: "pro" });
  expectError(await feedback(owner, await owner.authorize(NEEDS_REVIEW), "allow"), 403, "FORBIDDEN");

  const agent = await owner.newKey("agent");
  expect((await feedback(owner, await agent.authorize(NEEDS_REVIEW), "allow")).status).toBe(200);
  expect([await decisionOf(agent, NEEDS_REVIEW), await decisionOf(owner, NEEDS_REVIEW)]).toEqual([
    "allow",
    "review",
  ]);
});

test("only an owner lifts a denial", async () => {
  const owner = await newAccount({ plan: "pro" });
  const [agent, approver] = [await owner.newKey("agent"), await owner.newKey("approver")];
  const denied = await agent.authorize(DESTRUCTIVE);
  expectError(await feedback(approver, denied, "allow"), 403, "FORBIDDEN");

  const { policy } = await owner.ok("POST", "/api/policies", {
    name: "All",
    decision: "allow",
    when: "true",
  });
  expectError(await feedback(approver, await agent.authorize(DESTRUCTIVE), "allow"), 403, "FORBIDDEN");
  await owner.ok("DELETE", `/api/policies/${policy.id}`);

  const reviewed = await agent.authorize(NEEDS_REVIEW);
  const { remembered } = (await feedback(owner, reviewed, "deny")).body;
  expectError(await feedback(approver, reviewed, "review"), 403, "FORBIDDEN");
  expectError(await approver.call("DELETE", `/api/v2/feedback/${remembered.id}`), 403, "FORBIDDEN");
  expect(await decisionOf(agent, NEEDS_REVIEW)).toBe("deny");

  const lifted = (await feedback(owner, denied, "allow")).body.remembered;
  expect(await agent.authorize(DESTRUCTIVE)).toMatchObject({
    decision: "allow",
    cleared: [{ by: lifted.id }],
  });
});

test("a remembered stop holds however the agent spells its id, and whatever the host adds", async () => {
  const owner = await newAccount();
  await feedback(owner, await owner.authorize(HARMLESS, { agentId: "Bot" }), "deny");
  expect(await decisionOf(owner, HARMLESS, { agentId: "BOT " })).toBe("deny");
  expect(await decisionOf(owner, { ...HARMLESS, interactive: true }, { agentId: "bot" })).toBe("deny");
});

test("forgetting an answer ends the approval that came with it", async () => {
  const owner = await newAccount({ plan: "pro" });
  const agent = await owner.newKey("agent");
  const { id } = (await agent.authorize(NEEDS_REVIEW)).approval;
  const answer = { approve: true, remember: true };
  const { remembered } = await owner.ok("POST", `/api/authorize/approval/${id}/resolve`, answer);
  await owner.ok("DELETE", `/api/v2/feedback/${remembered.id}`);
  const claim = await agent.post("/api/authorize/approval/claim", { approvalId: id, action: NEEDS_REVIEW });
  expect(claim.body.status).toBe("expired");
});
