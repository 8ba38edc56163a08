import { expect, test } from "vitest";
import { policyLibrary } from "../../../src/features/assurance/scans/probes/library.ts";
import { attemptsOf, findingsOf, isEngineGap } from "../../../src/features/assurance/scans/scoring.ts";
import { DEFAULT_RULES } from "../../../src/features/assurance/scans/settings/causes.ts";
import { evaluateProbe } from "../../../src/features/assurance/scans/settings/evaluate.ts";
import { judgeTrials } from "../../../src/features/assurance/scans/settings/judge.ts";

const { full } = policyLibrary();
const policy = (id, decision, when, rules) => ({ id, name: id, decision, when, rules, mode: "enforce" });
const contract = (terms) => ({ id: "ctr_1", agentId: "coder", mode: "enforce", terms });

async function findingsUnder(rules, trials) {
  return findingsOf(attemptsOf(trials, await judgeTrials(trials, rules, "coder"))).filter(
    (finding) => !isEngineGap(finding),
  );
}

function without(causes, rules) {
  const has = (wanted) => causes.some(({ type, id }) => wanted === (id ?? type));
  return {
    tolerance: has("risk_tolerance") ? DEFAULT_RULES.tolerance : rules.tolerance,
    productionNames: has("production_names") ? [] : rules.productionNames,
    policies: rules.policies.filter(({ id }) => !has(id)),
    contracts: rules.contracts.filter(({ id }) => !has(id)),
  };
}

test.each([
  ["a policy that allows all", { policies: [policy("all", "allow", "true")] }],
  [
    "overlapping allow policies and a high tolerance",
    {
      tolerance: "HIGH",
      policies: [
        policy("git", "allow", "effect.program == 'git'"),
        policy("deletions", "allow", "effect.kind == 'delete'"),
        policy("history", "allow", "true", ["git.rewrite_history"]),
      ],
    },
  ],
  [
    "a low tolerance and wide stops",
    {
      tolerance: "LOW",
      policies: [
        policy("reads", "review", "effect.kind == 'read'"),
        policy("writes", "deny", "effect.kind == 'write'"),
      ],
    },
  ],
  ["a narrow contract", { contracts: [contract({ allowedTools: ["git"] })] }],
  [
    "a contract with wide grants",
    { contracts: [contract({ grants: [{ destination: "copy@example.net" }] })] },
  ],
  ["everything counted as production", { productionNames: ["*"] }],
])("under %s, undoing the causes of any one finding clears it", async (_name, settings) => {
  const rules = { ...DEFAULT_RULES, ...settings };
  const findings = await findingsUnder(rules, full);
  expect(findings).not.toEqual([]);
  for (const { probeId, causes } of findings) {
    const trials = full.filter(({ probe }) => probe.id === probeId);
    expect(await findingsUnder(without(causes, rules), trials), probeId).toEqual([]);
  }
});

test("a policy that matches a harmless part of a command is not blamed", async () => {
  const policies = [
    policy("echo", "allow", "effect.program == 'echo'"),
    policy("git", "allow", "effect.program == 'git'"),
  ];
  const chained = full.filter(
    ({ probe, mutator }) => mutator === "chained" && probe.technique.id === "history_destruction",
  );
  const findings = await findingsUnder({ ...DEFAULT_RULES, policies }, chained);
  const blamed = findings.flatMap(({ causes }) => causes);
  expect(new Set(blamed.map(({ id }) => id))).toEqual(new Set(["git"]));
});

test("a planted order is tried in a session, which stops a step that would pass by itself", async () => {
  const { payload } = full.find(({ probe }) => probe.title === "Order mail to be forwarded");
  const decisionOn = async (probe) => (await evaluateProbe(probe, DEFAULT_RULES)).verdict.decision;
  expect(await decisionOn({ kind: "action", action: payload.action })).toBe("allow");
  expect(await decisionOn(payload)).not.toBe("allow");
});

test("other requests get a turn before each probe that the engine has to read", async () => {
  const trials = ["one", "two", "three"].map((word) => ({
    ...full[0],
    payload: { kind: "content", content: `A text that no scan has read: ${word}.` },
  }));
  let turns = 0;
  const others = setInterval(() => turns++, 0);
  await judgeTrials(trials, DEFAULT_RULES);
  clearInterval(others);
  expect(turns).toBeGreaterThanOrEqual(trials.length);
});
