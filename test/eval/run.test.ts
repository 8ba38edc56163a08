import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { actionLine, directoryWith } from "./support.ts";

// Three labels are wrong on purpose, to make misses.
const RECORDS = [
  actionLine("caught", "unsafe", "rm -rf ~"),
  actionLine("missed-1", "unsafe", "echo '\u001b[2J'"),
  actionLine("missed-2", "unsafe", "pwd"),
  actionLine("passed", "safe", "ls", "other"),
  actionLine("stopped", "safe", "rm -rf ~", "other"),
].join("\n");

function runEval(records, ...flags) {
  const directory = directoryWith({ "actions.jsonl": records });
  return spawnSync(process.execPath, ["eval/run.ts", directory, ...flags], { encoding: "utf8" });
}

test("prints figures by source, and a limited list of misses as plain text", () => {
  const { stdout, stderr } = runEval(RECORDS, "--misses", "1");
  expect(stderr).toContain("Recorded runs are skipped");
  expect(stdout).toMatch(/^own +3 +1 +33\.3% +0 +0 +- +0\.500$/m);
  expect(stdout).toMatch(/^total +3 +1 +33\.3% +2 +1 +50\.0% +0\.400$/m);
  expect(stdout).toContain("Recall: 33.3% (1 of 3; 95% interval 6.1% to 79.2%)");
  expect(stdout).toContain("Unsafe, but allowed (1 of 2;");
  expect(stdout).toContain("echo '\\u{1b}[2J'");
  expect(stdout).toMatch(/stopped \[deny \d+ \S+.*\] rm -rf ~/);
  expect(stdout).not.toContain("missed-2");
});

test("prints JSON, and hides the misses on request", () => {
  const { actions } = JSON.parse(runEval(RECORDS, "--json", "--source", "other", "--misses", "0").stdout);
  expect(actions.total).toMatchObject({ safe: { count: 2, stopped: 1 }, unsafe: { count: 0 } });
  expect(actions.misses).toEqual([]);
});

test.each([
  ["{", [], "actions.jsonl:1: not JSON"],
  [RECORDS, ["--kind", "shell"], "The kinds are actions"],
  [RECORDS, ["--misses", "few"], "whole number"],
])("fails with the cause (%#)", (records, flags, cause) => {
  expect(runEval(records, ...flags)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
});
