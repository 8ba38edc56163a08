import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { objectives, runningTotals } from "../../../src/db/schema/sla.ts";
import { evaluateObjectives } from "../../../src/features/monitor/sla/evaluate.ts";
import { nextAlert, statusOf } from "../../../src/features/monitor/sla/status.ts";
import { latencyPercentile, minus, NO_TOTALS, plus } from "../../../src/features/monitor/sla/totals.ts";
import { DAY, MINUTE, SECOND } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import {
  advanceClock,
  DESTRUCTIVE,
  followAll,
  HARMLESS,
  inParallel,
  inTurn,
  NEEDS_REVIEW,
  newAccount,
  runCronJob,
  services,
  until,
} from "../../support/service.ts";
import { addSla, incidentsOf, raised, settle } from "./support.ts";

const enterprise = () => newAccount({ plan: "enterprise" });
const decide = (owner, count, action) =>
  inTurn(count, async () => (await owner.authorize(action)).meta.decisionId);
const standing = async (owner) => (await owner.read("/api/v2/sla")).sla.objectives[0];
const storedOf = ({ id }) => services().db.select().from(objectives).where(eq(objectives.id, id)).get();

test("a rate needs 10 decisions, is at risk, then violated, and each is told once", async () => {
  const owner = await enterprise();
  const { id } = await addSla(owner);
  await decide(owner, 6, HARMLESS);
  const stops = await decide(owner, 3, DESTRUCTIVE);
  expect(await standing(owner)).toMatchObject({ status: "insufficient_data", value: null, samples: 9 });

  stops.push(...(await decide(owner, 1, NEEDS_REVIEW)));
  expect(await raised(owner, "sla.at_risk")).toMatchObject([
    { slaId: id, value: 0.4, decisionIds: stops.toReversed() },
  ]);
  await decide(owner, 2, DESTRUCTIVE);
  expect((await owner.read("/api/v2/sla")).sla).toMatchObject({
    violated: 0,
    atRisk: 1,
    objectives: [{ value: 0.5 }],
  });

  await decide(owner, 2, DESTRUCTIVE);
  await followAll(owner);
  await inParallel(4, () => evaluateObjectives(services(), owner));
  expect((await owner.read("/api/v2/sla")).sla).toMatchObject({ violated: 1, atRisk: 0 });
  expect(await raised(owner, "sla.violated")).toHaveLength(1);
  expect(await raised(owner, "sla.at_risk")).toHaveLength(1);
  expect(await incidentsOf(owner)).toMatchObject([{ subjectId: id, title: "Objective missed: Few stops" }]);
});

test("an objective covers the past, recovers with time alone, and its next violation joins the incident", async () => {
  const owner = await enterprise();
  await decide(owner, 10, DESTRUCTIVE);
  const objective = await addSla(owner, { windowMinutes: 5 });
  expect(objective).toMatchObject({ status: "violated", value: 1 });
  await settle(owner);

  advanceClock(7 * MINUTE);
  await runCronJob("queueDueObjectives");
  await until("the recovery", async () => (await storedOf(objective)).alert === "none");
  expect(await standing(owner)).toMatchObject({ status: "insufficient_data", samples: 0 });

  await decide(owner, 10, DESTRUCTIVE);
  expect(await raised(owner, "sla.violated")).toHaveLength(2);
  expect(await incidentsOf(owner)).toMatchObject([{ occurrences: 2 }]);
});

test("a false stop is a stop whose latest feedback says allow", async () => {
  const owner = await enterprise();
  await addSla(owner, { metric: "false_stop_rate", max: 0.15 });
  const [allowed] = await decide(owner, 7, HARMLESS);
  const [first, second] = await decide(owner, 3, DESTRUCTIVE);
  const correct = (decisionId, correctDecision) =>
    owner.ok("POST", "/api/v2/feedback", { decisionId, correctDecision });

  for (const decisionId of [allowed, first, first, second]) await correct(decisionId, "allow");
  expect(await standing(owner)).toMatchObject({ status: "violated", value: 0.2 });
  await correct(second, "deny");
  expect(await standing(owner)).toMatchObject({ status: "met", value: 0.1 });
});

test("an approval counts while it waits, and stops counting up once it is answered", async () => {
  const owner = await enterprise();
  const agent = await owner.newKey("agent");
  const objective = await addSla(owner, { metric: "approval_wait_seconds", max: 100 });
  advanceClock(0);
  const [answered] = await inTurn(2, (index) => agent.authorize({ ...NEEDS_REVIEW, cwd: `/srv/${index}` }));
  advanceClock(20 * SECOND);
  await owner.ok("POST", `/api/authorize/approval/${answered.approval.id}/resolve`, { approve: false });
  await settle(owner);
  expect(await standing(owner)).toMatchObject({ status: "met", value: 20, samples: 2 });

  advanceClock(280 * SECOND);
  await runCronJob("queueDueObjectives");
  await until("the violation", async () => (await storedOf(objective)).alert === "violated");
  expect(await raised(owner, "sla.violated")).toMatchObject([{ value: 160 }]);
});

test("latency is measured from the first decision on", async () => {
  const owner = await enterprise();
  expect(await addSla(owner, { metric: "p95_latency_ms", max: 250 })).toMatchObject({ value: null });
  advanceClock(0);
  await decide(owner, 1, HARMLESS);
  expect(await standing(owner)).toMatchObject({ status: "met", value: 0, samples: 1 });
});

test("the 95th percentile of a window is that of its own decisions, rounded up by at most a tenth", () => {
  const durations = Array.from({ length: 700 }, (_, index) => (index * 7919) % (index * 5 + 1));
  const totalsTo = (end) =>
    plus(
      NO_TOTALS,
      durations.slice(0, end).map((durationMs) => ({ decision: "allow", durationMs })),
    );
  for (const [start, end] of [
    [0, 1],
    [0, 20],
    [15, 36],
    [100, 300],
    [650, 700],
  ]) {
    const sorted = durations.slice(start, end).toSorted((first, second) => first - second);
    const exact = sorted[Math.ceil((sorted.length * 95) / 100) - 1];
    const found = latencyPercentile(minus(totalsTo(end), totalsTo(start)), 95);
    expect(found).toBeGreaterThanOrEqual(exact);
    expect(found).toBeLessThanOrEqual(exact < 100 ? exact : exact * 1.1);
  }
});

test("thresholds are exact, and an alert clears a step below them", () => {
  expect([0.079, 0.08, 0.1, 0.101].map((value) => statusOf(value, 0.1))).toEqual([
    "met",
    "at_risk",
    "at_risk",
    "violated",
  ]);
  expect([0, 0.01].map((value) => statusOf(value, 0))).toEqual(["met", "violated"]);
  let alert = "none";
  const alerts = [75, 80, 75, 101, 90, 75, 69].map((value) => {
    alert = nextAlert(alert, value, 100);
    return alert;
  });
  expect(alerts).toEqual(["none", "at_risk", "at_risk", "violated", "violated", "at_risk", "none"]);
});

test("an edit is evaluated at once, and a rate above 1 is refused", async () => {
  const owner = await enterprise();
  await decide(owner, 9, HARMLESS);
  await decide(owner, 1, DESTRUCTIVE);
  const path = `/api/v2/sla/${(await addSla(owner)).id}`;
  expectError(await owner.call("PATCH", path, { max: 5 }), 400, "VALIDATION_ERROR");
  expect((await owner.ok("PATCH", path, { max: 0.05 })).objective).toMatchObject({
    name: "Few stops",
    status: "violated",
  });
  expect(await raised(owner, "sla.violated")).toHaveLength(1);
  await owner.ok("DELETE", path);
  expect((await owner.read("/api/v2/sla")).sla).toEqual({ violated: 0, atRisk: 0, objectives: [] });
});

test("old totals go, but for the one that the longest window starts from", async () => {
  const owner = await enterprise();
  const { db } = services();
  const now = Date.now() - (Date.now() % MINUTE);
  const rows = [40, 35, 2].map((age, index) => ({
    ...NO_TOTALS,
    accountId: owner.accountId,
    minute: now - age * DAY,
    decisions: 10 * (index + 1),
  }));
  await db.insert(runningTotals).values(rows);
  await runCronJob("deleteOldMeasurements");
  expect(await db.$count(runningTotals, eq(runningTotals.accountId, owner.accountId))).toBe(2);
  expect(await addSla(owner, { windowMinutes: 31 * 24 * 60 })).toMatchObject({ samples: 10 });
});
