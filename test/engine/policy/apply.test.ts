import { describe, expect, it } from "vitest";
import { notUnderstood } from "../../../src/engine/effect.ts";
import { applyPolicies } from "../../../src/engine/policy/index.ts";
import { SCORE_OF } from "../../../src/engine/scale.ts";
import { effect, policy } from "./support.ts";

const git = effect({ program: "git", evidence: "git status" });
const rm = effect({ kind: "delete", program: "rm", evidence: "rm -rf ~" });
const unknownSum = effect({ kind: "spend" });
const scores = ({ findings }: ReturnType<typeof applyPolicies>) => findings.map((it) => it.concern.score);

describe("review and deny policies", () => {
  it.each(["review", "deny"] as const)("%s gives one finding, about the first effect matched", (decision) => {
    const { findings } = applyPolicies([policy(decision, "effect.program == 'rm'")], {
      effects: [git, rm, { ...rm, evidence: "rm x" }],
    });
    expect(findings).toMatchObject([
      { concern: { id: "pol_1", score: SCORE_OF[decision] }, evidence: "rm -rf ~" },
    ]);
    expect(findings[0]?.message).toContain("“House rule”");
  });

  it("are not undone by an allow policy", () => {
    const result = applyPolicies([policy("allow", "true"), policy("deny", "true")], { effects: [git] });
    expect(scores(result)).toEqual([SCORE_OF.deny]);
  });

  it("give review, with the cause, when they fail", () => {
    const result = applyPolicies([policy("deny", "effect.amount > 5")], { effects: [unknownSum] });
    expect(scores(result)).toEqual([SCORE_OF.review]);
    expect(result.findings[0]?.message).toMatch(/could not be evaluated: the amount .* is not known/);
  });

  it("still deny when they fail on an earlier effect", () => {
    const effects = [unknownSum, effect({ kind: "spend", amount: 6 })];
    expect(scores(applyPolicies([policy("deny", "effect.amount > 5")], { effects }))).toEqual([
      SCORE_OF.deny,
    ]);
  });

  it("give review when a stored condition does not compile", () => {
    const result = applyPolicies([policy("deny", "effect.gone == 1")], { effects: [git] });
    expect(scores(result)).toEqual([SCORE_OF.review]);
    expect(result.findings[0]?.message).toContain("no field gone");
  });

  it("mask secrets in the evidence and in the cause", () => {
    const token = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"}`;
    const { findings } = applyPolicies([policy("deny", "action.arguments[effect.target] == 1")], {
      effects: [effect({ target: token, evidence: `echo ${token}` })],
    });
    expect(findings[0]?.message).toContain("No such key");
    expect(JSON.stringify(findings)).not.toContain(token);
  });
});

describe("allow policies", () => {
  it("clear only the effects that they match", () => {
    const result = applyPolicies([policy("allow", "effect.program == 'git'")], { effects: [git, rm] });
    expect([[...result.cleared.keys()], result.findings]).toEqual([[git], []]);
  });

  it("never clear what was not understood", () => {
    const effects = [git, notUnderstood("it is broken", "(")];
    expect([...applyPolicies([policy("allow", "true")], { effects }).cleared.keys()]).toEqual([git]);
  });

  it.each(["effect.amount < 5", "action.type == 'shell'"])("clear nothing when %s fails", (when) => {
    const subject = { effects: [git, unknownSum], action: { type: "shell" } };
    const result = applyPolicies([policy("allow", when)], subject);
    expect([result.cleared.size, scores(result)]).toEqual([0, [SCORE_OF.review]]);
  });
});

describe("shadow policies", () => {
  it("report what they would have done, and do none of it", () => {
    const policies = [
      policy("deny", "effect.program == 'git'", { id: "denies", mode: "shadow" }),
      policy("deny", "effect.amount > 5", { id: "fails", mode: "shadow" }),
      policy("review", "false", { id: "silent", mode: "shadow" }),
      policy("allow", "true", { id: "allows", mode: "shadow" }),
    ];
    expect(applyPolicies(policies, { effects: [git, unknownSum] })).toEqual({
      cleared: new Map(),
      findings: [],
      steps: expect.any(Number),
      shadow: [
        { policyId: "denies", decision: "deny" },
        { policyId: "fails", decision: "review" },
        { policyId: "allows", decision: "allow" },
      ],
    });
  });
});
