import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("the generated code and references are current (run `npm run generate`)", () => {
  const args = ["scripts/generate.ts", "--check"];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(status, stderr).toBe(0);
});
