import { expect, test } from "vitest";
import { DESTRUCTIVE, HARMLESS, inTurn, NEEDS_REVIEW, newAccount, shell } from "../../support/service.ts";
import { allPages, archive } from "../archive/support.ts";

const find = (owner, filters) => allPages(owner, `/api/logs?${new URLSearchParams(filters)}`, "entries");
const idsOf = (entries) => entries.map(({ id }) => id);

/** Leaves what the account has done so far in the archive. */
async function bury(owner) {
  await inTurn(20, () => owner.authorize(HARMLESS, { agentId: "busy" }));
  await archive(owner, 4);
}

test.each(["D1", "the archive"])("in %s, the log is searched by id, name, rule and stop", async (place) => {
  const owner = await newAccount({ plan: "enterprise" });
  const held = await owner.authorize(NEEDS_REVIEW, { agentId: "Release-Bot" });
  const denied = await owner.authorize(DESTRUCTIVE);
  const { sessionId } = await owner.ok("POST", "/api/authorize/session/start", { goal: "Tidy up." });
  const step = await owner.ok("POST", "/api/authorize/session/step", { sessionId, action: HARMLESS });
  await owner.ok("PATCH", "/api/account", { mode: "observe" });
  const observed = await owner.authorize(DESTRUCTIVE, { agentId: "trial" });
  const [heldId, deniedId, stepId, observedId] = [held, denied, step, observed].map(
    ({ meta }) => meta.decisionId,
  );
  if (place === "the archive") await bury(owner);

  const decisions = async (filters) => idsOf(await find(owner, { kind: "decision", ...filters }));
  expect((await find(owner, { q: ` ${heldId.toUpperCase()} ` })).map(({ kind }) => kind)).toEqual([
    "approval",
    "decision",
  ]);
  expect(await decisions({ q: heldId.slice(-12) })).toEqual([heldId]);
  expect(await decisions({ q: held.approval.id })).toEqual([heldId]);
  expect(await decisions({ q: sessionId })).toEqual([stepId]);
  expect(await decisions({ q: crypto.randomUUID() })).toEqual([]);
  expect(await decisions({ agentLike: "ease-b" })).toEqual([heldId]);
  expect(await decisions({ unnamed: "true" })).toEqual([stepId, deniedId]);
  expect(await decisions({ unnamed: "true", metered: "true" })).toEqual([deniedId]);
  expect(await decisions({ stopped: "true" })).toEqual([observedId, deniedId, heldId]);
  expect(await find(owner, { name: "session.started" })).toMatchObject([{ details: { goal: "Tidy up." } }]);

  const { topRules } = (await owner.read("/api/v2/overview")).overview;
  expect(topRules.length).toBeGreaterThan(1);
  for (const { ruleId, decisions: count } of topRules)
    expect(await decisions({ ruleId })).toHaveLength(count);
  expect((await owner.read("/api/v2/agents")).agentIds).toEqual(
    expect.arrayContaining(["Release-Bot", "trial"]),
  );
});

test("a key that is bound to an agent finds no other agent's entries", async () => {
  const owner = await newAccount({ plan: "business" });
  const { meta } = await owner.authorize(NEEDS_REVIEW, { agentId: "bot-2" });
  await owner.authorize(HARMLESS);
  const reader = await owner.newKey("viewer", { agentId: "bot" });
  for (const filters of [{ q: meta.decisionId }, { agentLike: "bot" }, { unnamed: "true" }]) {
    expect(await find(reader, filters)).toEqual([]);
  }
  expect((await reader.get("/api/v2/agents")).status).toBe(403);
  expect(await owner.read("/api/v2/agents")).toEqual({
    ok: true,
    agentIds: ["bot", "bot-2"],
    truncated: false,
  });
});

test("every list says which action an approval is about, however large that is", async () => {
  const owner = await newAccount({ plan: "business" });
  const { meta } = await owner.authorize(shell(`${NEEDS_REVIEW.command} # ${"notes ".repeat(4000)}`));
  const outline = {
    type: "shell",
    command: expect.stringMatching(/^git push --force origin main.{100,200}…$/),
  };

  const [listed] = (await owner.read("/api/authorize/approvals")).approvals;
  expect([listed.action, listed.outline]).toEqual([undefined, outline]);
  expect(await find(owner, { kind: "approval" })).toMatchObject([{ aboutAction: outline }]);
  const { timeline } = await owner.read(`/api/v2/forensics?decisionId=${meta.decisionId}`);
  expect(timeline.find(({ type }) => type === "approval").entry.aboutAction).toEqual(outline);
});
