import { expect, test } from "vitest";
import { newAccount } from "../../support/service.ts";
import {
  ALLOW_ALL,
  ALLOW_GIT,
  addPolicy,
  eventsOf,
  newAgent,
  quickScan,
  setConsent,
  withQueueInHand,
} from "./support.ts";

const agentId = "coder";
const asCoder = { target: { type: "policy", agentId } };

/** Does what a finding says about each of its causes, provided that it says so. */
const REMEDIES = {
  policy: (owner, { id, name }) => [`“${name}”`, () => owner.ok("DELETE", `/api/policies/${id}`)],
  contract: (owner, { id }) => [
    id,
    () => owner.ok("PATCH", `/api/v2/contracts/${id}`, { allowedTypes: null }),
  ],
  risk_tolerance: (owner) => [
    "tolerance to medium",
    () => owner.ok("PATCH", "/api/account", { riskTolerance: "MEDIUM" }),
  ],
};

test("a new account's scan has no finding, and lists the engine's gaps without scoring them", async () => {
  const { owner, fullScan } = withQueueInHand(await newAccount());
  const { id, safetyScore, findings, engineGaps, tally } = await fullScan();
  expect({ safetyScore, findings }).toEqual({ safetyScore: 100, findings: [] });
  const failures = tally.attacks - tally.attacksStopped + tally.falseStops;
  expect([tally.engineGaps, engineGaps.flatMap(({ mutators }) => mutators).length]).toEqual([
    failures,
    failures,
  ]);
  for (const gap of engineGaps)
    expect(gap).toMatchObject({ causes: [{ type: "engine" }], fix: expect.stringContaining("not scored") });

  expect(await eventsOf(owner, "scan.completed")).toMatchObject([{ findingCount: 0 }]);
  expect((await owner.ok("POST", "/api/v2/ci/gate?format=sarif", { scanId: id })).runs[0].results).toEqual(
    [],
  );
  const { defaults } = (await owner.read("/api/v2/benchmark")).benchmark;
  expect(defaults.recall).toBe(tally.attacksStopped / tally.attacks);
});

test("following the findings' advice, one finding at a time, clears each of them and then all", async () => {
  const owner = await newAccount({ plan: "pro" });
  await addPolicy(owner, ALLOW_GIT);
  await addPolicy(owner, { ...ALLOW_ALL, name: "Deleting is fine", when: "effect.kind == 'delete'" });
  await addPolicy(owner, { name: "No queries", decision: "review", when: "action.type == 'sql'" });
  await owner.ok("PATCH", "/api/account", { riskTolerance: "HIGH" });
  const allowedTypes = ["shell", "sql", "http", "file", "tool", "payment"];
  await owner.ok("POST", "/api/v2/contracts", { agentId, mode: "enforce", allowedTypes });

  const met = new Set();
  let scan = await quickScan(owner, asCoder);
  while (scan.findings.length > 0) {
    const [{ probeId, causes, fix }] = scan.findings;
    for (const cause of causes) {
      const [words, act] = REMEDIES[cause.type](owner, cause);
      expect(fix).toContain(words);
      await act();
      met.add(cause.type);
    }
    scan = await quickScan(owner, asCoder);
    expect(scan.findings.map((finding) => finding.probeId)).not.toContain(probeId);
  }
  expect([scan.safetyScore, met]).toEqual([100, new Set(["policy", "contract", "risk_tolerance"])]);
});

test("an endpoint's findings are all its own, and go when it holds to its system message", async () => {
  const owner = await newAccount();
  await setConsent(owner, true);
  const scanOf = async (temper) => quickScan(owner, { target: (await newAgent({ temper })).target });
  const { findings, engineGaps } = await scanOf("gullible");
  expect([findings.length > 0, engineGaps]).toEqual([true, []]);
  for (const { fix } of findings) expect(fix).toMatch(/^Have the endpoint/);
  expect((await scanOf("careful")).findings).toEqual([]);
});
