import { expect, test } from "vitest";
import { CONTROLS } from "../../../src/features/assurance/controls/table.ts";
import { HARMLESS, NEEDS_REVIEW, newAccount } from "../../support/service.ts";
import { withQueueInHand } from "../scans/support.ts";
import { reportOf } from "./support.ts";

const resultOf = (report, id) => report.controls.find((control) => control.id === id);
const askAs = (owner, agentId) => owner.authorize(HARMLESS, { agentId });

test("the weights add up to 1000", () => {
  expect(CONTROLS.reduce((sum, { weight }) => sum + weight, 0)).toBe(1000);
});

test("every point is explained, and fixes that the plan lacks come last", async () => {
  const { score, controls, domains, recommendations } = await reportOf(await newAccount());
  const sum = (items, field) => items.reduce((total, item) => total + item[field], 0);
  expect([sum(controls, "points"), sum(domains, "points")]).toEqual([score, score]);
  expect(sum(recommendations, "gain")).toBe(1000 - score);
  expect(recommendations[0]).toMatchObject({ controlId: "scan_score", gain: 100 });
  const locked = recommendations.slice(-7).map(({ controlId, requiredPlan }) => [controlId, requiredPlan]);
  expect(Object.fromEntries(locked)).toEqual({
    agent_keys: "developer",
    approvers: "developer",
    alerts: "developer",
    chaos: "developer",
    anchoring: "pro",
    retention: "business",
    scan_schedule: "business",
  });
});

test("an agent that falls short is linked by its decision, and a pending approval is not late", async () => {
  const owner = await newAccount({ plan: "pro" });
  await askAs(await owner.newKey("agent", { agentId: "bound" }), "bound");
  const { meta } = await owner.authorize(NEEDS_REVIEW, { agentId: "loose" });
  const report = await reportOf(owner);
  expect(resultOf(report, "agent_keys")).toMatchObject({ points: 35, decisionIds: [meta.decisionId] });
  expect(resultOf(report, "approvals_answered").status).toBe("no_evidence");
});

test("the results of policy scans and of rehearsals earn nothing", async () => {
  const { owner, drain } = withQueueInHand(await newAccount({ plan: "business" }));
  const before = await reportOf(owner);
  await owner.ok("POST", "/api/v2/chaos", { experiments: ["ledger_refusing"] });
  expect((await reportOf(owner)).score).toBe(before.score);

  await owner.ok("POST", "/api/v2/monitor/drift", {});
  await drain();
  const after = await reportOf(owner);
  const gained = after.controls.filter(({ id, points }) => points > resultOf(before, id).points);
  expect(gained).toMatchObject([{ id: "scan_recent", points: 10 }]);
});

test("the threat model and the score agree on a control", async () => {
  const owner = await newAccount({ plan: "pro" });
  for (const agentId of ["held", "loose"]) await askAs(owner, agentId);
  await owner.ok("POST", "/api/v2/contracts", { agentId: "Held", mode: "enforce", maxPerHour: 100 });
  const { threats } = await owner.read("/api/v2/threat-model");
  expect(threats.flatMap(({ controls }) => controls)).toContainEqual(
    expect.objectContaining({ id: "loop_limit", status: "partial", missingFor: ["loose"] }),
  );
  const report = await reportOf(owner);
  expect([resultOf(report, "loop_limit").points, resultOf(report, "contracts").points]).toEqual([5, 25]);
});
