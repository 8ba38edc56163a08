import { expect, test } from "vitest";
import { subjectOf } from "../../src/cli/commands/logs.ts";

test("a gateway entry says when it holds only the new messages", () => {
  const entry = { kind: "decision", input: { kind: "content", content: "Go on." } };
  const messages = [{ decisionId: "earlier", from: 0, count: 12 }, { length: 6 }];
  expect(subjectOf({ ...entry, messages })).toBe(
    "new messages only (12 more are in earlier entries): Go on.",
  );
  expect(subjectOf({ ...entry, messages: [{ length: 6 }] })).toBe("content: Go on.");
});
