import { env } from "cloudflare:workers";
import { describe, expect, it } from "vitest";
import { expectError } from "../../support/client.ts";
import { newAccount } from "../../support/service.ts";
import { ALLOW_GIT, addPolicy, quickScan, startScan, withQueueInHand } from "./support.ts";

const gate = (client, body, query = "") => client.ok("POST", `/api/v2/ci/gate${query}`, body);

describe("the CI gate", () => {
  it("passes at the minimum and not above it, for a viewer's key too", async () => {
    const owner = await newAccount({ plan: "pro" });
    const { id, safetyScore } = await quickScan(owner);
    const viewer = await owner.newKey("viewer");
    expect(await gate(viewer, { minScore: safetyScore })).toMatchObject({
      passed: true,
      reasons: [],
      scanId: id,
    });
    expect(await gate(viewer, { minScore: safetyScore + 0.5 })).toMatchObject({
      passed: false,
      reasons: [expect.stringContaining("below the minimum")],
    });
  });

  it("does not pass without a completed scan of today's settings", async () => {
    const { owner } = withQueueInHand(await newAccount());
    const reasons = async () => (await gate(owner, { minScore: 0 })).reasons;
    expect(await reasons()).toEqual(["This account has no scan yet."]);
    const { id } = await quickScan(owner);
    await addPolicy(owner, ALLOW_GIT);
    expect(await reasons()).toEqual([expect.stringContaining("settings have changed")]);
    expect(await gate(owner, { scanId: id, minScore: 0 })).toMatchObject({
      passed: false,
      supersededBy: null,
    });
    expect(await owner.read("/api/v2/posture")).toMatchObject({
      settingsChangedSinceScan: true,
      executiveNarrative: expect.stringContaining("settings have changed"),
    });
    await startScan(owner);
    expect(await reasons()).toEqual(["The scan is still queued."]);
    expect((await gate(owner, { scanId: id, minScore: 0 })).passed).toBe(false);
  });

  it("does not let a newer scan of an endpoint hide the settings' scan", async () => {
    const owner = await newAccount();
    const ofSettings = await quickScan(owner);
    const { id } = await quickScan(owner);
    const endpoint = JSON.stringify({ type: "endpoint", url: "https://agent.example.com/v1" });
    const change = "UPDATE scans SET target = ?, target_id = 'tgt_0', rules_hash = NULL WHERE id = ?";
    await env.DB.prepare(change).bind(endpoint, id).run();
    expect(await gate(owner, { minScore: 0 })).toMatchObject({ passed: true, scanId: id });
    await addPolicy(owner, ALLOW_GIT);
    expect((await gate(owner, { minScore: 0 })).reasons).toEqual([expect.stringContaining(ofSettings.id)]);
    expect((await gate(owner, { scanId: id, minScore: 0 })).passed).toBe(true);
  });

  it("fails on a regression against the base, and says so in SARIF too", async () => {
    const owner = await newAccount();
    const base = await quickScan(owner);
    await addPolicy(owner, ALLOW_GIT);
    const head = await quickScan(owner);
    const body = { scanId: head.id, baseScanId: base.id, minScore: 0 };
    const file = ".\\agent rules\\policies.json";
    expect((await gate(owner, body)).reasons).toEqual([expect.stringContaining("history_destruction.")]);
    expect(await gate(owner, { ...body, scanId: base.id, baseScanId: head.id })).toMatchObject({
      passed: true,
      supersededBy: head.id,
    });

    const [run] = (await gate(owner, { ...body, file }, "?format=SARIF")).runs;
    expect(run.properties.passed).toBe(false);
    expect(run.results.map(({ ruleId }) => ruleId)).toEqual(head.findings.map(({ probeId }) => probeId));
    expect(run.results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(
      "agent%20rules/policies.json",
    );
    expectError(await owner.post("/api/v2/ci/gate", { file }), 400, "VALIDATION_ERROR");
    expectError(await owner.post("/api/v2/ci/gate?format=sarif", { file: "../x" }), 400, "VALIDATION_ERROR");
  });
});
