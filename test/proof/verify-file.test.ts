import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { canonicalJson } from "../../src/proof/canonical.ts";
import { UnreadableFile } from "../../src/proof/files/json-values.ts";
import { readJwks, readStates, verifyFile } from "../../src/proof/verify-file.ts";
import { exportOf, faultsOf, fileOf, headOf, keys, ledgerOf, proofOf, receiptOf } from "./specimens.ts";

const ledger = ledgerOf(11);
const receipt = await receiptOf();
const proof = await proofOf(ledger, 6);
const exported = await exportOf(ledger, { start: 2, end: 9 });
const parts = [exported.header, ...exported.entries, exported.seal];
const ndjson = parts.map((part) => `${JSON.stringify(part)}\n`).join("");

const pretty = (value) => JSON.stringify(value, null, 2);
const outcomes = async (text) => (await verifyFile(text, { keys })).map(({ kind, valid }) => [kind, valid]);

describe.each([
  ["receipt", receipt],
  ["receipt", { ok: true, decision: "deny", meta: { decisionId: "d1", receipt } }],
  ["proof", proof],
  ["checkpoint", await headOf(ledger)],
  ["export", exported],
])("a %s verifies", (kind, document) => {
  test.each([
    ["pretty-printed with CRLF", pretty(document).replaceAll("\n", "\r\n")],
    ["with its members sorted", canonicalJson(document)],
    ["after curl's headers", `HTTP/2 200\r\ncontent-type: application/json\r\n\r\n${pretty(document)}`],
  ])("%s", async (_name, text) => {
    expect(await outcomes([text])).toEqual([[kind, true]]);
  });

  test("when it arrives a character at a time", async () => {
    expect(await outcomes([...pretty(document)])).toEqual([[kind, true]]);
  });
});

test("an NDJSON export verifies as it came, spread over lines, and gathered in an array", async () => {
  for (const text of [ndjson, parts.map(pretty).join("\n\n"), pretty(parts)]) {
    expect(await outcomes(fileOf(text))).toEqual([["export", true]]);
  }
});

test("each of several documents in a file has its own result", async () => {
  expect(
    await outcomes(fileOf([receipt, { ...proof, record: { ...proof.record, decision: "allow" } }])),
  ).toEqual([
    ["receipt", true],
    ["proof", false],
  ]);
});

test("an export that breaks off says where", async () => {
  expect(await faultsOf(ndjson.slice(0, ndjson.indexOf('"seq":7')))).toEqual([
    expect.stringContaining("ends in the middle of its JSON, on line 7"),
    "Entries 7 to 8 are missing.",
    expect.stringContaining("has no seal"),
  ]);
});

test("a response cannot contradict its receipt", async () => {
  expect(await faultsOf({ ok: true, decision: "allow", meta: { receipt } })).toEqual([
    "The response has decision allow, but its receipt has deny.",
  ]);
});

test("a proof's text and tree are checked", async () => {
  expect(await faultsOf({ ...proof, content: { input: "ls" } })).toEqual([
    expect.stringContaining("text has been changed"),
  ]);
  const other = await proofOf(
    ledgerOf(11, () => ({ decision: "allow" })),
    6,
  );
  expect(await faultsOf({ ...other, checkpoint: proof.checkpoint })).toEqual([
    expect.stringContaining("but it is given for"),
  ]);
});

test.each([
  ["", /holds no evidence/],
  ["[]", /holds no evidence/],
  ['{"ok":true,"entries":[{"kind":"decision"}]}', /not evidence/],
  ['{"ok":false,"error":"UNAUTHORIZED","message":"No key."}', /error from the API.*UNAUTHORIZED: No key/],
  ['{"ok":true,"meta":{"receiptUrl":"/api/v2/receipt"}}', /decision without a receipt/],
  ['"seq","at"\r\n"0","2026"', /not JSON or NDJSON: on line 1/],
  ['{\n"record": 1,,}', /line 1 is not JSON/],
  [JSON.stringify(receipt).replace('"decision":', '"decision":"allow","\\u0064ecision":'), /ecision" twice/],
])("a file that is not evidence is refused: %#", async (text, message) => {
  await expect(verifyFile(fileOf(text), { keys })).rejects.toThrow(message);
});

test("a JWKS without a key is refused", async () => {
  await expect(readJwks(fileOf({ keys: [] }))).rejects.toThrow(/no Ed25519 key/);
});

test("no value in any place makes the verifier throw anything else", async () => {
  const places = (value) =>
    typeof value === "object" && value !== null
      ? Object.keys(value).flatMap((name) => [[value, name], ...places(value[name])])
      : [];
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom({ toString: 1 }, "\ud800", -1, 2 ** 60),
  );
  const property = fc.asyncProperty(
    fc.constantFrom(receipt, proof, exported),
    fc.nat(),
    values,
    async (original, pick, value) => {
      const document = structuredClone(original);
      const all = places(document);
      const [holder, name] = all[pick % all.length];
      holder[name] = value;
      const outcome = await verifyFile(fileOf(document), { keys }).catch((fault) => fault);
      expect(Array.isArray(outcome) || outcome instanceof UnreadableFile, String(outcome.stack)).toBe(true);
    },
  );
  await fc.assert(property, { seed: 8785, numRuns: 300 });
});

describe("against an earlier checkpoint", async () => {
  const since = await readStates(fileOf(await headOf(ledgerOf(5))), { keys });
  const rewritten = (size) => ledgerOf(size, (seq) => (seq === 2 ? { decision: "allow" } : {}));

  test("a ledger that grew is valid", async () => {
    expect(await faultsOf(await headOf(ledger, 5), { since })).toEqual([]);
    expect(await faultsOf(await exportOf(ledger, await headOf(ledger, 5)), { since })).toEqual([]);
  });

  test.each([
    ["rewritten and signed anew", () => headOf(rewritten(11), 5), /history has been rewritten/],
    ["rewritten at the same size", () => headOf(rewritten(5)), /history has been rewritten/],
    ["shortened", () => headOf(ledgerOf(4)), /had size 5 and now has size 4/],
    ["without the proof", () => headOf(ledger), /Fetch it again with from=5/],
    ["that is only a receipt", () => receipt, /about no tree/],
  ])("one %s is not", async (_name, make, fault) => {
    expect(await faultsOf(await make(), { since })).toEqual([expect.stringMatching(fault)]);
  });
});
