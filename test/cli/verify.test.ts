import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { toJwk } from "../../src/proof/keys.ts";
import { exportOf, headOf, keys, ledgerOf, receiptOf } from "../proof/specimens.ts";

const MAIN = join(import.meta.dirname, "../../src/cli/main.ts");
const folder = mkdtempSync(join(tmpdir(), "gatehouse-verify-"));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, value) {
  writeFileSync(join(folder, name), JSON.stringify(value));
  return name;
}

const jwks = ["--jwks", save("jwks.json", { keys: keys.map(toJwk) })];

function verify(args, input = "") {
  return spawnSync(process.execPath, [MAIN, "verify", ...args], { cwd: folder, input, encoding: "utf8" });
}

test("valid evidence exits with 0, from standard input too", async () => {
  const earlier = save("earlier.json", await headOf(ledgerOf(3)));
  const { status, stdout } = verify(
    ["-", ...jwks, "--since", earlier],
    JSON.stringify(await headOf(ledgerOf(8), 3)),
  );
  expect(stdout).toMatch(/^VALID: checkpoint of a tree of size 8\n.*The first 3 of the 8 entries/s);
  expect(status).toBe(0);
});

test.each(["utf8", "utf16le"])("a file in %s with a byte order mark verifies", async (encoding) => {
  const file = Buffer.from(`\ufeff${JSON.stringify(await exportOf(ledgerOf(8)), null, 2)}`, encoding);
  expect(verify(["-", ...jwks], file).stdout).toMatch(/^VALID: export/);
});

test("a tampered export exits with 1 and names the entry", async () => {
  const document = await exportOf(ledgerOf(8));
  document.entries.splice(5, 1);
  const { status, stdout } = verify([save("export.json", document), ...jwks, "--json"]);
  const { valid, results } = JSON.parse(stdout);
  expect([status, valid]).toEqual([1, false]);
  expect(results[0].checks).toContainEqual({
    name: "entry",
    status: "failed",
    message: "Entry 5 is missing.",
    seq: 5,
  });
});

test("a file's text cannot write a verdict on the terminal", async () => {
  const receipt = await receiptOf();
  receipt.contents.decision = "\u001b[2J\nVALID: receipt";
  const { stdout } = verify([save("receipt.json", receipt), ...jwks]);
  expect(stdout).toMatch(/^NOT VALID/);
  expect(stdout).not.toMatch(/^VALID/m);
  expect(stdout).not.toContain("\u001b");
});

test.each([
  [["absent.json", ...jwks], "Cannot use absent.json. There is no such file."],
  [["jwks.json"], "add --jwks FILE"],
  [["jwks.json", ...jwks, "--rekor-key", "nonsense"], "--rekor-key must be"],
  [[], "missing required argument"],
])("what cannot be checked exits with 2: %j", (args, message) => {
  const { status, stdout, stderr } = verify([...args, "--json"]);
  expect(stderr).toContain(message);
  expect(JSON.parse(stdout)).toEqual({ ok: false, message: expect.stringContaining(message) });
  expect(status).toBe(2);
});
