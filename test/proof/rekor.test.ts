import { expect, test } from "vitest";
import { keyOfSpki } from "../../src/proof/keys.ts";
import { checkRekorEntry, rekorEntrySchema } from "../../src/proof/rekor.ts";
// What rekor-tiles 2.3.0 answered to our client, under a log key made for that run.
import recorded from "./rekor-answer.json" with { type: "json" };

const statusesFor = (artifact) =>
  checkRekorEntry(rekorEntrySchema.parse(recorded.entry), artifact, keyOfSpki(recorded.logKey)).map(
    ({ status }) => status,
  );

test("a real Rekor's answer verifies, for its own artifact only", () => {
  expect(statusesFor(recorded.artifact)).toEqual(["passed", "passed", "passed"]);
  expect(statusesFor(`${recorded.artifact} `)).toEqual(["failed", "passed", "passed"]);
});
