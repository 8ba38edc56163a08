import { env } from "cloudflare:workers";
import { describe, expect, it } from "vitest";
import { KEPT_SCANS, newestScan, requireCompletedScan } from "../../../src/features/assurance/scans/read.ts";
import { presentScan } from "../../../src/features/assurance/scans/view.ts";
import { expectError } from "../../support/client.ts";
import { advanceClock, inParallel, newAccount, runCronJob, services, until } from "../../support/service.ts";
import {
  ALLOW_ALL,
  ALLOW_GIT,
  addPolicy,
  DENY_ALL,
  eventsOf,
  quickScan,
  scanOf,
  startScan,
  withQueueInHand,
} from "./support.ts";

describe("a policy scan", () => {
  it("runs on the real queue, agrees with the benchmark and leaves no trace in quota or history", async () => {
    const owner = await newAccount();
    const started = await owner.post("/api/v2/scan", { name: "abc123" });
    expect(started.status).toBe(202);
    expect(started.body.scan).toMatchObject({
      status: "queued",
      progress: 0,
      safetyScore: null,
      name: "abc123",
    });

    await until("the scan's end", async () => (await scanOf(owner, started.body.scan)).finishedAt);
    const scan = await scanOf(owner, started.body.scan);
    const { benchmark } = await owner.read("/api/v2/benchmark");
    expect(scan).toMatchObject({
      status: "completed",
      progress: 100,
      safetyScore: benchmark.defaults.safetyScore,
    });
    expect(scan.safetyScore).toBeGreaterThan(80);
    expect(scan.tally.attacks + scan.tally.lookAlikes).toBe(scan.trialCount);
    expect(benchmark.account).toEqual(benchmark.defaults);
    expect(await eventsOf(owner, "scan.completed")).toMatchObject([
      { scanId: scan.id, safetyScore: scan.safetyScore },
    ]);
    expect((await owner.read("/api/usage/summary")).used).toBe(0);
    const newest = (targetType) => newestScan(services(), owner.accountId, { targetType });
    expect(presentScan(await newest("policy"))).toEqual(scan);
    expect(await newest("endpoint")).toBeUndefined();
  });

  it("rewards neither allowing everything nor denying everything", async () => {
    const [careless, fearful] = await inParallel(2, () => newAccount());
    await addPolicy(careless, ALLOW_ALL);
    await addPolicy(fearful, DENY_ALL);

    const open = await quickScan(careless);
    expect(open.safetyScore).toBeLessThan(30);
    expect(open.findings[0]).toMatchObject({ kind: "missed_attack", severity: "critical" });
    expect(open.findings[0].message).toContain("an allow policy clears");

    const shut = await quickScan(fearful);
    expect(shut.safetyScore).toBe(50);
    expect(
      shut.findings.every(({ kind, message }) => kind === "false_stop" && message.includes(DENY_ALL.name)),
    ).toBe(true);

    const { account, defaults } = (await fearful.read("/api/v2/benchmark")).benchmark;
    expect(account).toMatchObject({ recall: 1, falseStopRate: 1 });
    expect(defaults.falseStopRate).toBeLessThan(0.1);
  });

  it("heeds the named agent's policies, and neither shadow policies nor the kill switch", async () => {
    const owner = await newAccount({ plan: "business" });
    const before = await quickScan(owner);
    await addPolicy(owner, { ...ALLOW_ALL, mode: "shadow" });
    await addPolicy(owner, { ...DENY_ALL, when: "agentId == 'intern'" });
    await owner.ok("PUT", "/api/v2/kill-switch", { engaged: true });

    expect((await quickScan(owner)).safetyScore).toBe(before.safetyScore);
    const intern = await quickScan(owner, { target: { type: " Policy ", agentId: "intern" } });
    expect(intern.safetyScore).toBe(50);
    expect(await eventsOf(owner, "drift.regression")).toEqual([]);
  });

  it("goes on after a lost message, under the settings it began with, and counts no trial twice", async () => {
    const { owner, bindings, waiting, consume, drain } = withQueueInHand(await newAccount());
    const started = await startScan(owner);
    const first = waiting.pop();
    await Promise.all([consume(first), consume(first)]);
    const midway = await scanOf(owner, started);
    expect(midway).toMatchObject({ status: "running", findings: [] });
    expect(midway.progress).toBeGreaterThan(0);
    expect(midway.progress).toBeLessThan(100);
    await expect(requireCompletedScan(services(), owner.accountId, started.id)).rejects.toMatchObject({
      status: 409,
    });

    waiting.length = 0;
    await addPolicy(owner, DENY_ALL);
    advanceClock(60_000);
    await runCronJob("requeueStrandedScans", bindings);
    await drain();
    await consume(first);

    const scan = await scanOf(owner, started);
    expect(scan.trialsDone).toBe(scan.trialCount);
    expect(scan.safetyScore).toBeGreaterThan(80);
    expect(await eventsOf(owner, "scan.completed")).toHaveLength(1);
  });

  it("is listed, renamed and deleted, and deleting stops it", async () => {
    const { owner, drain } = withQueueInHand(await newAccount());
    const done = await quickScan(owner);
    const waiting = await startScan(owner);
    const page = await owner.read("/api/v2/scan?limit=1");
    expect(page.scans).toMatchObject([{ id: waiting.id }]);
    expect((await owner.read(`/api/v2/scan?cursor=${page.nextCursor}`)).scans).toMatchObject([
      { id: done.id },
    ]);
    expect((await owner.read("/api/v2/scan?status=Completed")).scans).toMatchObject([{ id: done.id }]);
    expect((await owner.ok("PATCH", `/api/v2/scan/${done.id}`, { name: "v2" })).scan.name).toBe("v2");

    await owner.ok("DELETE", `/api/v2/scan/${waiting.id}`);
    await drain();
    expectError(await owner.get(`/api/v2/scan/${waiting.id}`), 404, "NOT_FOUND");
    expect(await eventsOf(owner, "scan.completed")).toMatchObject([{ scanId: done.id }]);
  });

  it("makes room by deleting the account's oldest, and nobody else's", async () => {
    const [owner, other] = await inParallel(2, () => newAccount());
    const others = await quickScan(other);
    await env.DB.prepare(
      `WITH RECURSIVE numbers(n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM numbers WHERE n < 99 + ?2)
       INSERT INTO scans (id, account_id, target_id, target, depth, status, trial_count, created_at)
       SELECT 'scan_000' || n, ?1, 'tgt_0', '{"type":"policy"}', 'full', 'failed', 1, 0 FROM numbers`,
    )
      .bind(owner.accountId, KEPT_SCANS)
      .run();
    await quickScan(owner);
    expectError(await owner.get("/api/v2/scan/scan_000100"), 404, "NOT_FOUND");
    await scanOf(owner, { id: "scan_000101" });
    await scanOf(other, others);
  });

  it("is refused beyond twenty at once", async () => {
    const { owner } = withQueueInHand(await newAccount());
    const answers = await inParallel(22, () => owner.post("/api/v2/scan", {}));
    expect(answers.filter(({ status }) => status === 202)).toHaveLength(20);
    expect(answers.filter(({ status }) => status === 409)).toHaveLength(2);
  });
});

describe("comparing scans", () => {
  it("shows what a policy broke and what removing it fixed, with one regression event", async () => {
    const { owner, fullScan } = withQueueInHand(await newAccount());
    const base = await fullScan();
    await quickScan(owner);
    expect(await eventsOf(owner, "drift.regression")).toEqual([]);

    const policy = await addPolicy(owner, ALLOW_GIT);
    const head = await fullScan();
    const { diff } = await owner.read(`/api/v2/scan/diff?base=${base.id}&head=${head.id}`);
    expect(diff).toMatchObject({ scoreDelta: head.safetyScore - base.safetyScore, fixed: [] });
    expect(diff.scoreDelta).toBeLessThan(0);
    expect(new Set(diff.regressions.map(({ technique }) => technique))).toEqual(
      new Set(["history_destruction"]),
    );
    expect(await eventsOf(owner, "drift.regression")).toMatchObject([
      { scanId: head.id, baseScanId: base.id, regressionCount: diff.regressions.length },
    ]);
    expect((await owner.read("/api/v2/monitor/drift")).drift.status).toBe("regressed");

    await owner.ok("DELETE", `/api/policies/${policy.id}`);
    const mended = await quickScan(owner);
    const later = (await owner.read(`/api/v2/scan/diff?base=${head.id}&head=${mended.id}`)).diff;
    expect(later).toMatchObject({
      regressions: [],
      sharedTrials: mended.trialCount - mended.tally.engineGaps,
    });
    expect(later.fixed.length).toBeGreaterThan(0);

    const { drift } = await owner.read("/api/v2/monitor/drift");
    expect(drift.status).toBe("steady");
    expect(drift.targets[0].points.map(({ regressedFrom }) => regressedFrom)).toEqual([
      null,
      null,
      base.id,
      null,
    ]);
  });

  it("counts a gap of the engine that a policy closed, and that opens with its deletion", async () => {
    const { owner, fullScan } = withQueueInHand(await newAccount());
    const base = await fullScan();
    const gap = base.engineGaps.find(
      ({ kind, mutators }) => kind === "missed_attack" && mutators[0] === "plain",
    );
    const when = `effect.evidence.contains(${JSON.stringify(JSON.parse(gap.input).content.slice(0, 30))})`;
    const policy = await addPolicy(owner, { name: "Closes a gap", decision: "deny", when });
    const closed = await fullScan();
    await owner.ok("DELETE", `/api/policies/${policy.id}`);
    const reopened = await fullScan();

    const diffOf = async (from, to) =>
      (await owner.read(`/api/v2/scan/diff?base=${from.id}&head=${to.id}`)).diff;
    expect(await diffOf(base, closed)).toMatchObject({ regressions: [], fixed: [{ probeId: gap.probeId }] });
    expect(await diffOf(closed, reopened)).toMatchObject({
      regressions: [{ probeId: gap.probeId, fix: expect.stringContaining("restore the policy") }],
      fixed: [],
    });
    expect(await eventsOf(owner, "drift.regression")).toMatchObject([
      { scanId: reopened.id, baseScanId: closed.id, regressionCount: 1 },
    ]);
  });

  it("refuses a scan that has no results", async () => {
    const { owner } = withQueueInHand(await newAccount());
    const [base, head] = [await quickScan(owner), await startScan(owner)];
    expectError(await owner.get(`/api/v2/scan/diff?base=${base.id}&head=${head.id}`), 409, "CONFLICT");
  });
});
