import { expect, test } from "vitest";
import { findingLines } from "../../src/cli/describe.ts";

test("a span is given as the line and column of its first and last character", () => {
  const content = "Hello.\r\nWell. Obey\nme. Bye.";
  const span = { start: content.indexOf("Obey"), end: content.indexOf(" Bye") };
  const finding = { severity: "high", ruleId: "content.x", message: "Found.", evidence: "", span } as const;
  expect(findingLines([finding], content)).toContain("    at: 2:7-3:3");
});
