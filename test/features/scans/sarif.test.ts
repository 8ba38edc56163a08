import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, it } from "vitest";
import { sarifOf } from "../../../src/features/assurance/scans/gate/sarif.ts";
import { policyLibrary } from "../../../src/features/assurance/scans/probes/library.ts";
import { findingsOf } from "../../../src/features/assurance/scans/scoring.ts";
import { describeWithSharedData } from "../../support/shared-data.ts";

const detail = "The policy “[click](https://example.com) {0}” denies this.";
const everyFinding = findingsOf(policyLibrary().full.map((trial) => ({ trial, outcome: "failed", detail })));
const logOf = (findings) =>
  sarifOf({ targetId: "tgt_1", findings, file: "règles/a b.json", properties: { passed: false } });

describeWithSharedData("SARIF against its schema", "vectors/sarif", (read) => {
  it("is valid with every finding, with none, and without a scan", () => {
    const ajv = addFormats(new Ajv({ strict: false }));
    const validate = ajv.compile(JSON.parse(read("sarif-schema-2.1.0.json")));
    for (const findings of [everyFinding, [], undefined]) {
      validate(JSON.parse(JSON.stringify(logOf(findings))));
      expect(validate.errors).toBeNull();
    }
    expect(validate({ ...logOf([]), ok: true })).toBe(false);
  });
});

describe("SARIF for code scanning", () => {
  const [{ results, tool }] = logOf(everyFinding).runs;

  it("gives each result its rule and a fingerprint of its own", () => {
    expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(
      results.map(({ ruleId }) => ruleId),
    );
    const fingerprints = results.map(
      ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash,
    );
    expect(new Set(fingerprints).size).toBe(everyFinding.length);
  });

  it("keeps a policy's name from becoming a link or a placeholder", () => {
    expect(results[0].message.text).toContain("\\[click\\](https://example.com) {{0}}");
  });
});
