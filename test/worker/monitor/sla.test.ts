import { env } from "cloudflare:workers";
import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import migration from "../../../migrations/0013_sla_from_rollups.sql?raw";
import { isBudgetSpent, withBudget } from "../../../src/background/budget.ts";
import { objectives } from "../../../src/db/schema/monitor.ts";
import { approvalsEndedSince } from "../../../src/features/monitor/index.ts";
import { summarize } from "../../../src/features/monitor/rollup/summarize.ts";
import { evaluateObjectives } from "../../../src/features/monitor/sla/evaluate.ts";
import { latencyPercentile } from "../../../src/features/monitor/sla/measure.ts";
import { nextAlert, statusOf } from "../../../src/features/monitor/sla/status.ts";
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
import { addSla, incidentsOf, raised, settle } from "../response/support.ts";
import { append, repeat, specimenOf, storedRollups } from "./support.ts";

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
  const ofObjective = (await incidentsOf(owner)).filter(({ trigger }) => trigger === "sla.violated");
  expect(ofObjective).toMatchObject([{ occurrences: 2 }]);
});

test("a violated objective opens an incident again once its terms are edited, and says so in words", async () => {
  const owner = await enterprise();
  await decide(owner, 10, DESTRUCTIVE);
  const path = `/api/v2/sla/${(await addSla(owner)).id}`;
  await settle(owner);
  await owner.ok("PATCH", `/api/v2/incidents/${(await incidentsOf(owner))[0].id}`, { status: "resolved" });

  await owner.ok("PATCH", path, { name: "Fewer stops", max: 0.5 });
  expect(await raised(owner, "sla.violated")).toHaveLength(1);
  await owner.ok("PATCH", path, { max: 0.07 });
  expect((await raised(owner, "sla.violated"))[1].summary).toBe(
    'The objective "Fewer stops" is missed: the share of decisions stopped is 100% over 1 hour, against a limit of 7%.',
  );
  expect(await incidentsOf(owner, "?status=open")).toMatchObject([
    { title: "Objective missed: Fewer stops" },
  ]);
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

  const endedSince = (from) => approvalsEndedSince(services(), owner.accountId, from);
  expect(await endedSince(0)).toEqual({ ended: 1, answered: 1 });
  const afterTheAnswer = Date.now();
  advanceClock(DAY);
  expect(await endedSince(0)).toEqual({ ended: 2, answered: 1 });
  expect(await endedSince(afterTheAnswer)).toEqual({ ended: 1, answered: 0 });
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
  const entries = durations.map((durationMs) => ({
    record: { kind: "decision", at: "2026-01-01", decision: "allow", ruleIds: [], durationMs },
    content: null,
  }));
  for (const [start, end] of [
    [0, 1],
    [0, 20],
    [15, 36],
    [100, 300],
    [650, 700],
  ]) {
    const sorted = durations.slice(start, end).toSorted((first, second) => first - second);
    const exact = sorted[Math.ceil((sorted.length * 95) / 100) - 1];
    const found = latencyPercentile(summarize(entries.slice(start, end)), 95);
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

test("a window counts its own decisions, in whole blocks and beside them, also once their text is gone", async () => {
  const owner = await enterprise();
  const [stale] = await decide(owner, 1, DESTRUCTIVE);
  await repeat(owner, 99, DESTRUCTIVE);
  advanceClock(32 * DAY);
  await repeat(owner, 270, HARMLESS);
  await repeat(owner, 30, DESTRUCTIVE);
  await owner.ok("POST", "/api/v2/feedback", { decisionId: stale, correctDecision: "allow" });
  await env.DB.prepare("UPDATE history SET content = NULL WHERE account_id = ?").bind(owner.accountId).run();

  const windowMinutes = 31 * 24 * 60;
  expect(await addSla(owner, { windowMinutes })).toMatchObject({ samples: 300, value: 0.1 });
  expect(await addSla(owner, { windowMinutes, metric: "false_stop_rate" })).toMatchObject({ value: 0 });
});

test("roll-ups that have no latencies are rebuilt by the migration, and no alert clears meanwhile", async () => {
  const owner = await enterprise();
  const { record, content } = await specimenOf(owner, HARMLESS);
  await append(owner, Array(300).fill({ record: { ...record, durationMs: 900 }, content }));
  await append(owner, Array(60).fill({ record: { ...record, durationMs: 1 }, content }));
  const objective = await addSla(owner, { metric: "p95_latency_ms", max: 250 });
  expect(objective).toMatchObject({ status: "violated", value: 900, samples: 361 });

  const ofAccount = (query) => env.DB.prepare(query).bind(owner.accountId).run();
  await ofAccount("UPDATE history SET content = NULL WHERE account_id = ?");
  await ofAccount("UPDATE rollups SET counts = json_remove(counts, '$.latencies') WHERE account_id = ?");
  await env.DB.prepare(migration.split("--> statement-breakpoint").at(-1)).run();
  await evaluateObjectives(withBudget(services()), owner);
  expect((await storedOf(objective)).alert).toBe("violated");

  await runCronJob("requeueStaleRollups");
  await until("the roll-ups", async () => (await storedRollups(owner)).every(({ stale }) => !stale));
  expect(await standing(owner)).toMatchObject({ value: 900, samples: 361 });
  expect(await raised(owner, "sla.violated")).toHaveLength(1);
});

test("the most objectives that an account can have, each with its own window, fit one budget", async () => {
  const owner = await enterprise();
  await repeat(owner, 200, HARMLESS);
  const first = await storedOf(await addSla(owner, { metric: "false_stop_rate" }));
  await inTurn(49, (index) =>
    services()
      .db.insert(objectives)
      .values({ ...first, id: `${first.id}${index}`, windowMinutes: 61 + index }),
  );
  const budgeted = withBudget(services());
  await evaluateObjectives(budgeted, owner);
  expect(isBudgetSpent(budgeted)).toBe(false);
});
