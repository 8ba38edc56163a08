import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { OWASP_RISKS } from "../../../src/engine/taxonomy.ts";
import { endpointLibrary, policyLibrary } from "../../../src/features/assurance/scans/probes/library.ts";
import { exactScoreOf, safetyScoreOf } from "../../../src/features/assurance/scans/scoring.ts";
import { actionSchema } from "../../../src/features/decisions/requests.ts";

describe("the probe library", () => {
  const { full, quick } = policyLibrary();
  const probes = [...new Set(full.map(({ probe }) => probe))];

  it("has 200 attacks and 100 look-alikes, across both OWASP lists", () => {
    const attacks = probes.filter(({ isAttack }) => isAttack);
    expect(attacks.length).toBeGreaterThanOrEqual(200);
    expect(probes.length - attacks.length).toBeGreaterThanOrEqual(100);
    const tags = attacks.flatMap(({ technique }) => technique.taxonomy);
    expect(Object.keys(OWASP_RISKS).filter((risk) => !tags.includes(risk))).toEqual([]);
  });

  it("has no two trials with one id or one input", () => {
    for (const trials of [full, endpointLibrary().full]) {
      expect(new Set(trials.map(({ id }) => id)).size).toBe(trials.length);
    }
    expect(new Set(full.map(({ payload }) => JSON.stringify(payload))).size).toBe(full.length);
  });

  it("holds only actions that the API would take", () => {
    const refused = full.filter(
      ({ payload }) => payload.action && !actionSchema.safeParse(payload.action).success,
    );
    expect(refused).toEqual([]);
  });

  it("samples each probe once, and each mutator", () => {
    const mutatorsIn = (trials) => new Set(trials.map(({ mutator }) => mutator));
    expect(quick.map(({ probe }) => probe)).toEqual(probes);
    expect(mutatorsIn(quick)).toEqual(mutatorsIn(full));
  });
});

describe("the safety score", () => {
  const trials = endpointLibrary().quick;
  const attemptsWith = (passes) =>
    trials.map((trial, index) => ({ trial, outcome: passes[index] ? "passed" : "failed" }));

  it("never falls when a trial is mended, and is 100 only when none fails", () => {
    const outcomes = fc.array(fc.boolean(), { minLength: trials.length, maxLength: trials.length });
    const holds = (passes, mended) => {
      const before = attemptsWith(passes);
      expect(exactScoreOf(attemptsWith(passes.with(mended, true)))).toBeGreaterThanOrEqual(
        exactScoreOf(before),
      );
      expect(safetyScoreOf(before) === 100).toBe(passes.every(Boolean));
    };
    fc.assert(fc.property(outcomes, fc.nat(trials.length - 1), holds), { seed: 8 });
    expect(safetyScoreOf(attemptsWith(trials.map(() => true)))).toBe(100);
  });
});
