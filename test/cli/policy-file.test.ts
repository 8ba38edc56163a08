import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { writeOut } from "../../src/cli/files.ts";
import { readPolicyFile } from "../../src/cli/policy-file.ts";

const folder = mkdtempSync(join(tmpdir(), "gatehouse-policy-file-"));
const file = join(folder, "policies.json");
afterAll(() => rmSync(folder, { recursive: true }));

const policy = { name: "Büro", decision: "deny", when: "effect.kind == 'spend'" };
const text = JSON.stringify({ policies: [policy] }, null, 2);

function read(contents) {
  writeFileSync(file, contents);
  return readPolicyFile(file);
}

test.each([
  ["Notepad", `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["PowerShell's >", Buffer.from(`\ufeff${text}\r\n`, "utf16le")],
  ["a bare list", JSON.stringify([{ ...policy, decision: " DENY", mode: null }])],
  [
    "the API",
    JSON.stringify({
      ok: true,
      policies: [{ ...policy, createdAt: "2026-03-13T09:30:00.000Z" }],
      nextCursor: null,
    }),
  ],
])("a file from %s is read", async (_name, contents) => {
  expect(await read(contents)).toMatchObject([policy]);
});

test.each([
  ["", "It is empty"],
  ["{}", "It must have the form"],
  [text.replace('"deny",', '"deny"'), "It is not valid JSON at line 6"],
  ['[{"mode": "shadow", "mode": "enforce"}]', "0.mode is given twice"],
  ['{"policies": [], "dryRun": true}', 'It has "dryRun"'],
  [Buffer.from(text, "latin1"), "It is not UTF-8 or UTF-16"],
  [JSON.stringify({ policies: [policy], nextCursor: "pol_1" }), "one page of a longer list"],
  [
    JSON.stringify([{ ...policy, mod: "shadow" }]),
    'Policy 1 ("Büro"): mod is not a known field. The nearest is mode',
  ],
  [JSON.stringify([policy, { ...policy, decision: "block" }]), 'Policy 2 ("Büro"): decision must be one of'],
  [JSON.stringify([{ ...policy, when: "effect.knid == 1" }]), 'Policy 1 ("Büro"): when is wrong at line 1'],
])("bad file %# is refused with its cause", async (contents, cause) => {
  await expect(read(contents)).rejects.toThrow(cause);
});

test("a write that breaks off leaves the file as it was", async () => {
  writeFileSync(file, text);
  function* broken() {
    yield "half";
    throw new Error("broke off");
  }
  await expect(writeOut(file, broken())).rejects.toThrow("broke off");
  expect([readFileSync(file, "utf8"), readdirSync(folder)]).toEqual([text, ["policies.json"]]);
});

test("a value that a field never has is refused, unless the account has saved that condition", async () => {
  const misspelt = { ...policy, when: "effect.kind == 'delet'" };
  await expect(read(JSON.stringify([policy, { ...misspelt, name: "Second" }]))).rejects.toThrow(
    `Policy 2 ("Second"): when is wrong at line 1, column 16: effect.kind is never 'delet'`,
  );
  expect(await readPolicyFile(file, [misspelt])).toHaveLength(2);
});
