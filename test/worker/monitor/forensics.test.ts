import { expect, test } from "vitest";
import { expectError } from "../../support/client.ts";
import {
  advanceClock,
  DESTRUCTIVE,
  HARMLESS,
  NEEDS_REVIEW,
  newAccount,
  until,
} from "../../support/service.ts";
import { iso, repeat, visit } from "./support.ts";

const enterprise = () => newAccount({ plan: "enterprise" });
const timelineOf = async (owner, filter) => (await owner.read(`/api/v2/forensics?${filter}`)).timeline;
const outline = (timeline) =>
  timeline.map(({ type, focus }) => (focus ? type.toUpperCase() : type)).join(" ");

test("around a decision: what its agent read, what changed, and what people answered", async () => {
  const owner = await enterprise();
  const agent = await owner.newKey("agent", { agentId: "coder" });
  await agent.authorize(visit("docs.example.org"));
  await owner.authorize(HARMLESS, { agentId: "bystander" });
  await owner.ok("PATCH", "/api/account", { riskTolerance: "LOW" });
  advanceClock(1000);
  const { approval, meta } = await agent.authorize(NEEDS_REVIEW);
  await owner.ok("POST", `/api/authorize/approval/${approval.id}/resolve`, { approve: true });
  await owner.ok("POST", "/api/v2/feedback", { decisionId: meta.decisionId, correctDecision: "allow" });
  await agent.authorize(DESTRUCTIVE);

  const timeline = await timelineOf(owner, `decisionId=${meta.decisionId}`);
  expect(outline(timeline)).toBe("read change ASKED APPROVAL APPROVAL FEEDBACK asked");
  expect(timeline[2]).toMatchObject({
    decisionId: meta.decisionId,
    entry: { input: { action: NEEDS_REVIEW } },
  });
  expect(timeline[5].summary).toBe("Feedback given: it should have been allow.");
  expect(outline(await timelineOf(owner, `decisionId=${meta.decisionId}&to=${iso(Date.now() - 1)}`))).toBe(
    "",
  );
});

test("a session is followed from its start to its end", async () => {
  const owner = await enterprise();
  const { sessionId } = await owner.ok("POST", "/api/authorize/session/start", { goal: "Tidy up" });
  await owner.ok("POST", "/api/authorize/session/step", { sessionId, action: DESTRUCTIVE });
  await owner.authorize(HARMLESS);
  await owner.ok("POST", "/api/authorize/session/end", { sessionId });
  expect(outline(await timelineOf(owner, `sessionId=${sessionId}`))).toBe("SESSION ASKED SESSION");
  expectError(await (await enterprise()).get(`/api/v2/forensics?sessionId=${sessionId}`), 404, "NOT_FOUND");
});

test("an agent's pages lead back without a gap or a repeat", async () => {
  const owner = await enterprise();
  await repeat(owner, 2, HARMLESS, { agentId: "coder" });
  await owner.ok("PATCH", "/api/account", { riskTolerance: "LOW" });
  await repeat(owner, 3, DESTRUCTIVE, { agentId: "coder" });

  const latest = await owner.read("/api/v2/forensics?agentId=coder&limit=3");
  const earlier = await owner.read(`/api/v2/forensics?agentId=coder&limit=3&cursor=${latest.nextCursor}`);
  expect(outline([...earlier.timeline, ...latest.timeline])).toBe("READ READ change ASKED ASKED ASKED");
  expect(earlier.nextCursor).toBeNull();
  expect(await timelineOf(owner, "agentId=unknown")).toEqual([]);
  expect(outline(await timelineOf(owner, "limit=4"))).toBe("CHANGE ASKED ASKED ASKED");
});

test("an incident has its decisions, what led to them, and its own history", async () => {
  const owner = await enterprise();
  await owner.ok("POST", "/api/v2/contracts", {
    agentId: "reader",
    allowedHosts: ["docs.example.org"],
    mode: "enforce",
  });
  await owner.authorize(visit("docs.example.org"), { agentId: "reader" });
  const { meta } = await owner.authorize(visit("example.net"), { agentId: "reader" });
  const { id } = await until(
    "the incident",
    async () => (await owner.read("/api/v2/incidents")).incidents[0],
  );
  advanceClock(1000);
  await owner.ok("PATCH", `/api/v2/incidents/${id}`, { status: "resolved" });

  const timeline = await timelineOf(owner, `incidentId=${id}`);
  expect(outline(timeline)).toBe("read READ INCIDENT INCIDENT");
  expect([timeline[1].decisionId, timeline[3].summary]).toEqual([
    meta.decisionId,
    "Incident updated (status: resolved).",
  ]);
  expectError(await (await enterprise()).get(`/api/v2/forensics?incidentId=${id}`), 404, "NOT_FOUND");
});

test("two ids at once are refused, and erased text stays erased", async () => {
  const owner = await enterprise();
  const { meta } = await owner.authorize(visit("secret.example.org"), { customerId: "leaves" });
  expectError(
    await owner.get(`/api/v2/forensics?decisionId=${meta.decisionId}&agentId=a`),
    400,
    "VALIDATION_ERROR",
  );
  await owner.ok("DELETE", "/api/logs?customerId=leaves");
  const timeline = await timelineOf(owner, `decisionId=${meta.decisionId}`);
  expect(timeline.find(({ focus }) => focus).summary).toBe("Allowed. Its text is not stored.");
  expect(JSON.stringify(timeline)).not.toContain("secret.example.org");
});
